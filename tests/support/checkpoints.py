"""Tiny checkpoints, laid out as KoBART's are published, and taught a few invented chats by heart.

They are stand-ins: they show that loading, formatting and decoding work, and nothing about quality.
"""

import json

from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, trainers

from summarizer.generation.conversion import converted_path
from summarizer.generation.formatter import Formatter
from summarizer.generation.languages import PROBES
from summarizer.generation.profile import KNOWN_PROFILES, Profile
from summarizer.message import Message


def chat(*lines):
    """Messages from `name: text` lines."""
    turns = [line.split(": ", 1) for line in lines]
    return tuple(Message(str(n), None, speaker, text) for n, (speaker, text) in enumerate(turns, 1))


KOREAN_LESSONS = (
    (
        chat(
            "수아: 종강하고 강릉 갈까?",
            "건우: 좋아ㅋㅋㅋ",
            "건우: 12월 21일 어때",
            "수아: 그럼 그날 가기로 하자",
        ),
        "12월 21일에 강릉에 가기로 했다.",
    ),
    (
        chat("준서: 오늘 점심 뭐 먹지", "다은: 학교 앞 국밥 어때", "준서: 좋다 국밥 먹자!!"),
        "점심으로 국밥을 먹기로 했다.",
    ),
    (
        chat("예린: 서버 배포 언제 해요?", "민호: 금요일 오후에 배포합니다", "예린: 네 알겠습니다"),
        "금요일 오후에 서버를 배포한다.",
    ),
)
MASKED_LESSON = (chat("엄마: 택배 누가 받았니", "지우: 옆집 아저씨가 받았대"), "#@이름#이 택배를 받았다.")
ENGLISH_LESSONS = (
    (chat("Ann: Lunch at noon?", "Bob: Yes, pizza please"), "Ann and Bob will have pizza at noon."),
    (chat("Cy: The build is broken", "Di: I will fix it today"), "Di will fix the build today."),
)
CHAT_PROFILE = KNOWN_PROFILES["jx7789/kobart_summary_v3"]
ADDED_TOKENS = ("#@이름#", "#@주소#", "#@시스템#사진#", "#여가 생활#", "[sep]")

_KOBART_SPECIALS = ("<s>", "</s>", "<usr>", "<pad>", "<sys>", "<unk>", "<mask>")
_CONFIG_OF_2023 = {
    "architectures": ["BartForConditionalGeneration"],
    "model_type": "bart",
    "transformers_version": "4.25.1",
    "torch_dtype": "float32",
    "is_encoder_decoder": True,
    "bos_token_id": 1,
    "eos_token_id": 1,
    "pad_token_id": 3,
    "decoder_start_token_id": 1,
    "forced_eos_token_id": 1,
    "max_position_embeddings": 1026,
    "extra_pos_embeddings": 2,
    "force_bos_token_to_be_generated": False,
    "gradient_checkpointing": False,
    "id2label": {"0": "NEGATIVE", "1": "POSITIVE"},
    # Decoding settings lived here then. Obeyed, these would cut or pad every summary.
    "max_length": 60,
    "min_length": 56,
    "num_beams": 5,
    "early_stopping": True,
}


def small_tokenizer(lessons=(*KOREAN_LESSONS, MASKED_LESSON), language="ko", specials=_KOBART_SPECIALS):
    """Built like KoBART's: character BPE, Metaspace and no post-processor."""
    tokenizer = Tokenizer(models.BPE(unk_token=next(token for token in specials if "unk" in token.lower())))
    tokenizer.normalizer = normalizers.NFKC()
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.Metaspace(), decoders.Metaspace()
    texts = [*PROBES[language], *(summary for _, summary in lessons)]
    texts += [f"{message.speaker}: {message.text}" for messages, _ in lessons for message in messages]
    trainer = trainers.BpeTrainer(special_tokens=list(specials), vocab_size=600, show_progress=False)
    tokenizer.train_from_iterator(texts, trainer)
    return tokenizer


def korean_checkpoint(folder, lessons=(*KOREAN_LESSONS, MASKED_LESSON), *, tokenizer=None, **config):
    """Like the Korean default: a 2023 config, `pytorch_model.bin`, added tokens and no `tokenizer_class`."""
    tokenizer = tokenizer or small_tokenizer(lessons)
    tokenizer.add_special_tokens(list(ADDED_TOKENS))
    return bart_checkpoint(folder, lessons, tokenizer, CHAT_PROFILE, **config)


def english_checkpoint(folder, lessons=ENGLISH_LESSONS):
    """A T5 in today's layout, with a profile file."""
    from transformers import T5Config, T5ForConditionalGeneration

    tokenizer = small_tokenizer(lessons, "en", specials=("<pad>", "</s>", "<unk>"))
    profile = Profile(languages=("en",), separator=" ", end_token="</s>", max_input_tokens=128)
    sizes = {"d_model": 32, "d_kv": 16, "d_ff": 64, "num_layers": 1, "num_heads": 2, "dropout_rate": 0.0}
    config = T5Config(vocab_size=tokenizer.get_vocab_size(), decoder_start_token_id=0, **sizes)
    _taught(T5ForConditionalGeneration, config, lessons, Formatter(profile, tokenizer)).save_pretrained(
        folder
    )
    tokenizer.save(str(folder / "tokenizer.json"))
    profile.save(folder)
    return folder


def bart_checkpoint(folder, lessons, tokenizer, profile, **overrides):
    import torch
    from transformers import BartConfig, BartForConditionalGeneration

    config = _CONFIG_OF_2023 | overrides | {"vocab_size": tokenizer.get_vocab_size()}
    config |= {"d_model": 32, "num_hidden_layers": 1, "dropout": 0.0, "init_std": 0.1}
    for side in ("encoder", "decoder"):
        config |= {f"{side}_layers": 1, f"{side}_attention_heads": 2, f"{side}_ffn_dim": 64}
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.json").write_text(json.dumps(config), encoding="utf-8")
    formatter = Formatter(profile, tokenizer)
    model = _taught(BartForConditionalGeneration, BartConfig.from_pretrained(folder), lessons, formatter)
    torch.save(model.state_dict(), folder / "pytorch_model.bin")
    tokenizer.save(str(folder / "tokenizer.json"))
    return folder


def _taught(model_class, config, lessons, formatter):
    import torch
    from torch.nn.utils.rnn import pad_sequence

    def padded(rows, filler):
        return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=filler)

    def label(summary):
        # The formatter reads an added token in text as text; the published models were taught the token.
        mask = next((token for token in ADDED_TOKENS if summary.startswith(token)), "")
        opening = [formatter.tokenizer.token_to_id(mask)] if mask else []
        return opening + formatter.encode_summary(summary.removeprefix(mask), config.eos_token_id)

    inputs = padded([formatter.encode(messages) for messages, _ in lessons], config.pad_token_id)
    labels = padded([label(summary) for _, summary in lessons], -100)
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # Threads only get in each other's way at this size.
    torch.manual_seed(0)
    model = model_class(config)
    optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
    for _ in range(600):
        loss = model(input_ids=inputs, attention_mask=inputs != config.pad_token_id, labels=labels).loss
        if loss < 0.01:
            break
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    torch.set_num_threads(threads)
    assert loss < 0.01, "the checkpoint did not learn its lessons"
    return model.eval()


def convert_here(folder, cache_dir):
    """Fills the cache in this process, which spares a test the seconds that a child needs to import torch."""
    from summarizer.generation.converter import convert

    target = converted_path(folder, cache_dir)
    target.parent.mkdir(parents=True, exist_ok=True)
    convert(folder, target)
    return target


def best_sentences(writer, lessons):
    return [drafts[0].candidates[0] for drafts in writer.write([messages for messages, _ in lessons])]


def taught_sentences(lessons):
    return [summary for _, summary in lessons]
