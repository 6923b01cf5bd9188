"""Invented pairs, a tiny base in the shape of KoBART's, and the command line."""

import json

from typer.testing import CliRunner

from bot.cli.app import app
from summarizer.generation.models import Models
from tests.support.checkpoints import KOREAN_LESSONS, small_tokenizer

QUICKLY = ("--epochs", 1)
BY_HEART = ("--epochs", 60, "--learning-rate", 0.01)


def train(*arguments):
    """A YoyakError comes through as it is."""
    return CliRunner().invoke(app, ["train", *map(str, arguments)], catch_exceptions=False)


def write_pairs(file, lessons=KOREAN_LESSONS, topics=()):
    lines = [
        {
            "id": str(number),
            "turns": [{"speaker": message.speaker, "text": message.text} for message in messages],
            "summaries": [summary] if summary else [],
            "topic": topics[number] if topics else None,
        }
        for number, (messages, summary) in enumerate(lessons)
    ]
    file.write_text("".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines), encoding="utf-8")
    return file


def base_checkpoint(folder, tokenizer=None, **overrides):
    """A headless `BartModel` in `pytorch_model.bin`: no `tokenizer_class`, no added EOS, BOS = EOS."""
    import torch
    from transformers import BartConfig, BartModel

    tokenizer = tokenizer or small_tokenizer()
    config = {"architectures": ["BartModel"], "model_type": "bart", "vocab_size": tokenizer.get_vocab_size()}
    config |= {"bos_token_id": 1, "eos_token_id": 1, "decoder_start_token_id": 1, "pad_token_id": 3}
    config |= {"forced_eos_token_id": 1, "max_position_embeddings": 1026, "d_model": 32, "init_std": 0.1}
    for side in ("encoder", "decoder"):
        config |= {f"{side}_layers": 1, f"{side}_attention_heads": 2, f"{side}_ffn_dim": 64}
    folder.mkdir()
    (folder / "config.json").write_text(json.dumps(config | overrides), encoding="utf-8")
    torch.manual_seed(0)
    torch.save(BartModel(BartConfig.from_pretrained(folder)).state_dict(), folder / "pytorch_model.bin")
    tokenizer.save(str(folder / "tokenizer.json"))
    return folder


def served(folder, lessons=KOREAN_LESSONS, language="ko"):
    """The best draft for each lesson, by the code that the bot runs."""
    models = Models({language: str(folder)}, folder.parent / "cache", device="cpu", wait=True, required=True)
    drafts = models.writer_for(language).write([messages for messages, _ in lessons])
    return [draft.candidates[0] for (draft,) in drafts]


def written(folder, lessons=KOREAN_LESSONS):
    """The same from transformers alone, which spares a conversion. Special tokens are left in."""
    import torch
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    from summarizer.generation.checkpoint import load_tokenizer
    from summarizer.generation.formatter import Formatter
    from summarizer.generation.profile import profile_for

    formatter = Formatter(profile_for("", folder), load_tokenizer(folder))
    model, tokenizer = AutoModelForSeq2SeqLM.from_pretrained(folder), AutoTokenizer.from_pretrained(folder)
    outputs = [model.generate(torch.tensor([formatter.encode(messages)]))[0] for messages, _ in lessons]
    return [tokenizer.decode(ids[1:-1]).strip() for ids in outputs]


def read_json(file):
    return json.loads(file.read_text(encoding="utf-8"))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
