from datetime import datetime, timedelta
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.exports import Problem, read_uploads
from tests.support.exports import SEOUL, clocks, messages, read, turns

WINDOWS = """방 님과 카카오톡 대화
저장한 날짜 : 2024-10-09 13:05:41

--------------- 2024년 10월 7일 월요일 ---------------
"""
ANDROID = "방 3 님과 카카오톡 대화\n저장한 날짜 : 2024년 9월 12일 오후 9:14\n\n\n2024년 9월 10일 오전 8:00\n"
IOS = "Talk_2025.4.16 21:30-1.txt\n저장한 날짜 : 2025. 4. 17. 오전 8:10\n\n\n\n2025년 4월 15일 화요일\n"

KO_DAY, KO_CLOCK, EN_CLOCK = "{y}년 {m}월 {d}일", "{half} {h}:{t:%M}", "{h}:{t:%M} {t:%p}"
KO_DIVIDER, EN_DIVIDER = f"{KO_DAY} {{weekday}}요일", "{t:%A}, {t:%B} {d}, {y}"
# Each is a title, a date line, and what comes before a message's text.
SHAPES = {
    "Windows": ("방 님과 카카오톡 대화", f"{'-' * 15} {KO_DIVIDER} {'-' * 15}", f"[{{name}}] [{KO_CLOCK}] "),
    "Windows, 24 hours": ("방 님과 카카오톡 대화", f"--- {KO_DIVIDER} ---", "[{name}] [{t:%H:%M}] "),
    "Windows, English": ("방 with KakaoTalk Chats", f"--- {EN_DIVIDER} ---", f"[{{name}}] [{EN_CLOCK}] "),
    "clipboard": (None, KO_DIVIDER, f"[{{name}}] [{KO_CLOCK}] "),
    "time only": ("방 카카오톡 대화", f"\n{KO_DIVIDER}", f"{KO_CLOCK}, {{name}} : "),
    **{
        name: (title, f"\n{divider or stamp}", f"{stamp}, {{name}} : ")
        for name, title, divider, stamp in [
            ("Android", "방 4 님과 카카오톡 대화", None, f"{KO_DAY} {KO_CLOCK}"),
            ("Android, 24 hours", "방 4 카카오톡 대화", None, f"{KO_DAY} {{t:%H:%M}}"),
            ("Android, time first", "방 님과 카카오톡 대화", None, f"{KO_CLOCK}, {KO_DAY}"),
            ("Android, English", "KakaoTalk Chats with 방 (3)", None, f"{{t:%B}} {{d}}, {{y}}, {EN_CLOCK}"),
            ("Android, 2015", "KakaoTalk Chats with 방", None, "{h}:{t:%M}{pm}, {t:%B} {d}, {y}"),
            ("iOS", "방 (4명)과 카카오톡 대화-1.txt", KO_DIVIDER, f"{{y}}. {{m}}. {{d}}. {KO_CLOCK}"),
            ("iOS, 24 hours", "방 (4명)과 카카오톡 대화-1.txt", KO_DIVIDER, "{y}. {m}. {d}. {t:%H:%M}"),
            ("iOS, English", "KakaoTalk Chats with 방", EN_DIVIDER, "{t:%b} {d}, {y} at {t:%H:%M}"),
            (
                "iOS, narrow",
                "KakaoTalk Chats with 방",
                EN_DIVIDER,
                "{t:%b} {d}, {y} at {h}:{t:%M}\u202f{t:%p}",
            ),
            (
                "iOS, 2015",
                "KakaoTalk Chats with 방 (4 people)-1.txt",
                EN_DIVIDER,
                f"{{t:%b}} {{d}}, {{y}}, {EN_CLOCK}",
            ),
        ]
    },
}


def exported(shape, said):
    title, divider, prefix = SHAPES[shape]
    lines, day = [title, "Date Saved : 2030-01-01 10:00:00", ""] if title else [], None
    for t, name, text in said:
        words = {"t": t, "y": t.year, "m": t.month, "d": t.day, "h": (t.hour - 1) % 12 + 1, "name": name}
        words |= {"half": "오후" if t.hour >= 12 else "오전", "pm": f"{t:%p}".lower()}
        if t.date() != day:
            lines.append(divider.format(**words, weekday="월화수목금토일"[t.weekday()]))
        lines.append(prefix.format(**words) + text)
        day = t.date()
    return "\r\n".join(lines)


NAMES = st.sampled_from(
    ["수아", "you", "[방장] 바람", "준, 율 아빠", "5:30 | 성수", "🐢콩 :)", "a/b/95", "밑줄:D"]
)
LINES = st.text("가나다 abc:,.[]-0129\u2028😀", max_size=25).map(lambda text: f"말{text}끝")
TRAPS = st.sampled_from(
    [
        "",
        "장소 : 서울역",
        "[참고] 별도",
        "2031년 1월 1일 수요일",
        "2001년 9월 15일 오후 7:00",
        "사장님이 나갔습니다.",
        "사진",
    ]
)
TEXTS = LINES | st.tuples(LINES, st.lists(TRAPS, max_size=3), LINES).map(
    lambda p: "\n".join([p[0], *p[1], p[2]])
)


@pytest.mark.parametrize("shape", SHAPES)
@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 2000), NAMES, TEXTS), min_size=1, max_size=8))
def test_what_is_exported_in_any_shape_is_read_back(shape, drawn):
    start = datetime(2023, 12, 30, 23, 50, tzinfo=SEOUL)
    times = [start + timedelta(minutes=minutes) for minutes in accumulate(pause for pause, _, _ in drawn)]
    said = [(time, name, text) for time, (_, name, text) in zip(times, drawn, strict=True)]
    [chat] = read(exported(shape, said))
    assert [(message.time, message.speaker, message.text) for message in chat.messages] == said
    assert (chat.name, chat.not_speech, chat.notes) == ("file" if shape == "clipboard" else "방", 0, ())


@pytest.mark.parametrize(
    "text",
    [
        *(
            "사진",
            "사진 3장",
            "<사진>",
            "(사진)",
            "Photo",
            "<Photo>",
            "이모티콘 ",
            "Emoticons",
            "(이모티콘)",
            "(emoticon)",
        ),
        *(
            "동영상",
            "음성메시지",
            "Video",
            "videos",
            "Voice Note",
            "파일: 예산 안.xlsx",
            "File: a b.pdf",
            "a1" * 32 + ".jpg",
        ),
        *("삭제된 메시지입니다.", "This message was deleted.", "보이스톡 0:35", "Voice Call 1:02:35"),
        *("톡게시판 '공지': 안내\n둘째 줄", "톡게시판 '투표': 장소", "샵검색: #날씨"),
    ],
)
def test_a_placeholder_is_not_speech(text):
    [chat] = read(f"{WINDOWS}[가] [오전 9:00] {text}\n[나] [오전 9:01] 안녕")
    assert ([message.text for message in chat.messages], chat.not_speech) == (["안녕"], 1)


@pytest.mark.parametrize(
    "text", ["사진 보내줘", "사진\n보내줘", "파일: 어디 있어요?", "Photo please", "이모티콘 샀어"]
)
def test_words_that_begin_like_a_placeholder_are_speech(text):
    assert turns(f"{WINDOWS}[가] [오전 9:00] {text}") == [("가", text)]


NOTICES = [
    *("A님이 들어왔습니다.", "A님이 나갔습니다.", "A님을 내보냈습니다.", "A님이 B님과 C님을 초대하였습니다."),
    *("A님이 부방장이 되었습니다.", "A님이 방장이 되었습니다.", "A님이 부방장에서 해제되었습니다."),
    *("관리자가 메시지를 가렸습니다.", "메시지가 삭제되었습니다.", "The message has been deleted."),
    *("A joined this chatroom.", "A left this chatroom.", "A left.", "A invited B and C."),
    *(
        "A has been removed from this chatroom.",
        "jay_92 left.",
        "mina invited B.",
        "A is no longer an admin.",
    ),
]


@pytest.mark.parametrize("notice", NOTICES)
@pytest.mark.parametrize(
    "export",
    [
        WINDOWS + "[가] [오전 9:00] 안녕\n{}",
        ANDROID + "2024년 9월 10일 오전 9:00, 가 : 안녕\n2024년 9월 10일 오전 9:01, {}",
        IOS + "2025. 4. 15. 오전 9:00, 가 : 안녕\n2025. 4. 15. 오전 9:01: {}",
        "2025년 4월 15일 화요일\n오전 9:00, 가 : 안녕\n오전 9:01: {}",
    ],
    ids=["Windows", "Android", "iOS", "time only"],
)
def test_a_system_line_does_not_join_the_message_above(export, notice):
    assert turns(export.format(notice)) == [("가", "안녕")]


def test_an_unlisted_system_line_on_a_phone_is_known_by_its_time():
    export = f"{IOS}2025. 4. 15. 오전 9:00, 가 : 안녕\n2025. 4. 15. 오전 9:01: 채팅방 이름이 바뀌었습니다."
    assert turns(export) == [("가", "안녕")]


@pytest.mark.parametrize(
    "line",
    [
        "2024년 9월 15일 오후 7:00",
        "\n2024년 9월 10일 오후 7:00",
        "2024년 9월 15일 오후 7:00, 서울역에서 봅니다.",
        "2024년 9월 15일 오후 7:00, 장소 : 서울역",
        "2023년 1월 1일 오전 1:00, 옛친구 : 새해 복",
        "2024년 2월 30일 오전 9:00, 나 : 없는 날",
        "김 대리님이 나갔습니다.",
        "[나] [오전 9:00] 컴퓨터에서 복사함",
    ],
)
def test_a_last_line_that_resembles_the_phones_own_stays_in_its_message(line):
    export = f"{ANDROID}2024년 9월 10일 오전 9:00, 가 : 이거 봐\n{line}\n2024년 9월 10일 오전 9:05, 나 : 응"
    assert turns(export) == [("가", f"이거 봐\n{line}"), ("나", "응")]


@pytest.mark.parametrize(
    "line",
    [
        "2024년 10월 25일 금요일",
        "--------------- 2020년 1월 1일 수요일 ---------------",
        "--------------- 2024년 12월 25일 수요일 ---------------\n파티 준비물",
        "[참고] [오전 7:00] 집합",
        *("I just left.", "Everyone left.", "The bus left."),
    ],
)
def test_a_line_that_resembles_windows_own_stays_in_its_message(line):
    export = f"{WINDOWS}[가] [오전 9:00] 이거 봐\n{line}\n[나] [오전 9:05] 응"
    assert turns(export) == [("가", f"이거 봐\n{line}"), ("나", "응")]
    assert clocks(export) == ["2024-10-07 09:00", "2024-10-07 09:05"]


@pytest.mark.parametrize(
    "text",
    [
        "[나] [오전 8:00] 갈까\n[가] [오전 8:01] 가자\n[나] [오전 8:02] 응",
        "[나] [오후 8:00] 갈까\n[가] [오후 8:01] 가자",
        "아침에 이랬잖아\n[나] [오전 7:00] 내가 살게\n맞지?",
        "저쪽 방 얘기\n[다] [오전 8:00] 갈까\n[가] [오전 8:01] 가자\n[다] [오전 8:02] 응",
        "어젯밤\n2024년 10월 6일 일요일\n[다] [오후 8:00] 갈까\n[라] [오후 8:01] 가자\n[다] [오후 8:02] 응",
        "파일 첫머리가 이래\n딴 방 님과 카카오톡 대화\n저장한 날짜 : 2024-01-01 10:00:00\n이상하지?",
        "공지\n운영정책을 위반한 분은 내보냅니다.",
    ],
    ids=["first", "later hour", "of this chat", "of another", "of last night", "a header", "like a warning"],
)
def test_what_is_pasted_into_a_message_stays_in_it(text):
    export = f"{WINDOWS}[나] [오전 7:00] 내가 살게\n[가] [오후 2:00] {text}\n[나] [오후 2:01] 맞아"
    assert turns(export) == [("나", "내가 살게"), ("가", text), ("나", "맞아")]
    assert clocks(export)[1:] == ["2024-10-07 14:00", "2024-10-07 14:01"]


def test_a_typed_schedule_does_not_spoil_the_next_date_line():
    text = "일정\n2024년 9월 15일 오후 7:00, 1차 : 서울역\n2024년 9월 16일 오후 7:00, 2차 : 강남"
    stamp = "2024년 9월 11일 오전 8:00"
    export = f"{ANDROID}2024년 9월 10일 오전 9:00, 가 : {text}\n\n{stamp}\n{stamp}, 나 : 응\n{stamp}, 가 : 굿"
    assert turns(export)[1:] == [("나", "응"), ("가", "굿")]
    assert turns(export)[0] == ("가", text)


def test_in_copied_text_a_typed_date_is_known_by_the_prompt_answer():
    copied = "2026년 1월 9일 금요일\n[가] [9:00] 날짜는\n2026년 1월 25일 일요일\n[나] [9:02] 좋아"
    assert clocks(copied) == ["2026-01-09 09:00", "2026-01-09 09:02"]
    assert turns(copied)[0] == ("가", "날짜는\n2026년 1월 25일 일요일")


def test_a_typed_date_is_known_when_the_next_date_line_is_earlier():
    text = "날짜는\n2026년 1월 25일 일요일"
    copied = (
        f"2026년 1월 9일 금요일\n[가] [9:00] {text}\n[나] [13:00] 응\n2026년 1월 10일 토요일\n[가] [8:00] 굿"
    )
    assert clocks(copied) == ["2026-01-09 09:00", "2026-01-09 13:00", "2026-01-10 08:00"]
    assert turns(copied)[0] == ("가", text)


def test_a_bots_emoticon_is_not_speech_either():
    export = f"{WINDOWS}[방장봇] [오전 9:00] 이모티콘\n환영해요\n[나] [오전 9:01] 안녕"
    assert turns(export) == [("나", "안녕")]


def test_messages_slightly_out_of_order_stay_messages():
    export = f"{WINDOWS}[가] [오전 9:02] 하나\n[나] [오전 9:01] 둘\n[다] [오전 9:03] 셋"
    assert [speaker for speaker, _ in turns(export)] == ["가", "나", "다"]


def test_a_clock_that_turns_back_among_members_folds_nothing():
    hour = [f"[{name}] [오전 1:{minute}] ㅋㅋ" for name, minute in zip("가나가", (10, 30, 50), strict=True)]
    assert len(turns(WINDOWS + "\n".join(hour * 2))) == 6


def test_a_date_line_repeated_within_a_day_is_dropped():
    stamp = "2024년 9월 10일 오후 3:00"
    export = f"{ANDROID}2024년 9월 10일 오전 9:00, 가 : 하나\n\n{stamp}\n{stamp}, 나 : 둘"
    assert turns(export) == [("가", "하나"), ("나", "둘")]


def test_a_typed_time_above_a_notice_is_no_date_line():
    lines = ["오전 9:00, 가 : 약속은", "오후 7:00", "오전 9:01, 나님이 나갔습니다."]
    export = ANDROID + "\n".join(f"2024년 9월 10일 {line}" for line in lines)
    assert turns(export) == [("가", "약속은\n2024년 9월 10일 오후 7:00")]


def test_a_notice_tells_the_whole_of_a_nickname_with_a_colon():
    lines = ["방 : 무료님이 들어왔습니다.", "방 : 무료 : 광고 : 클릭", "방 : 무료님을 내보냈습니다."]
    export = ANDROID + "\n".join(f"2024년 9월 10일 오전 9:00, {line}" for line in lines)
    assert turns(export) == [("방 : 무료", "광고 : 클릭")]


def test_saying_that_the_boss_left_is_speech():
    assert turns(f"{ANDROID}2024년 9월 10일 오전 9:00, 가 : 사장님이 나갔습니다.") == [
        ("가", "사장님이 나갔습니다.")
    ]
    assert turns(f"{IOS}2025. 4. 15. 오전 9:00, 가 : 지안님이 나갔습니다.") == [
        ("가", "지안님이 나갔습니다.")
    ]


def test_copied_text_has_no_date_until_its_first_date_line():
    copied = "[가] [오후 11:50] 잘 자\n2026년 1월 10일 토요일\n[나] [오전 7:00] 일어나"
    assert clocks(copied) == [None, "2026-01-10 07:00"]


def test_a_day_with_only_notices_adds_nothing_to_the_message_above():
    quiet = (
        "2026년 1월 {}일 토요일\nA님이 들어왔습니다.낯선 사람이 돈을 요구하면 바로 신고해 주시기 바랍니다."
    )
    lines = [
        "2026년 1월 9일 금요일",
        "[가] [9:00] 하나",
        quiet.format(10),
        "2026년 1월 11일 일요일",
        "[나] [9:30] 둘",
    ]
    copied = "\n".join([*lines, quiet.format(17)])
    assert turns(copied) == [("가", "하나"), ("나", "둘")]
    assert clocks(copied) == ["2026-01-09 09:00", "2026-01-11 09:30"]


def test_lines_that_belong_to_no_message_are_reported():
    [chat] = read("잘린 메시지의 끝\n둘째 줄\n[가] [오전 9:00] 안녕")
    assert "left out 2 line(s) that belong to no message, the first at line 1" in str(chat.notes[0])


def test_times_in_an_unknown_language_are_not_taken_for_an_empty_chat():
    with pytest.raises(Problem, match="not a chat in a known format"):
        read(f"{WINDOWS}[가] [午前 9:00] こんにちは")


def test_parts_are_joined_by_number_even_in_the_middle_of_a_message():
    parts = {
        "Talk-10.txt": "셋째 줄\n2025. 4. 15. 오전 9:01, 나 : ㅋㅋ",
        "Talk-2.txt": f"{IOS}2025. 4. 15. 오전 9:00, 가 : ㅋㅋ\n2025. 4. 15. 오전 9:00, 가 : 첫 줄\n둘째 줄",
        "Talk-1.txt": f"{IOS}2025. 4. 15. 오전 9:00, 가 : ㅋㅋ",
    }
    [chat] = read_uploads([(name, text.encode()) for name, text in parts.items()], SEOUL)
    assert [message.text for message in chat.messages] == ["ㅋㅋ", "ㅋㅋ", "첫 줄\n둘째 줄\n셋째 줄", "ㅋㅋ"]
    assert ["the one before Talk-10.txt" in str(note) for note in chat.notes] == [True]


def test_parts_joined_with_cat_lose_their_repeated_header():
    part = f"\ufeff{IOS}2025. 4. 15. 오전 9:00, 가 : 안녕\n"
    assert [message.text for message in messages(part + part)] == ["안녕", "안녕"]
