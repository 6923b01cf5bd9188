"""What the readers tell people, in English and Korean."""

from collections.abc import Collection

from summarizer.errors import YoyakError

_SUPPORTED = (
    "yoyak reads KakaoTalk exports (room menu > Export chat: .txt, .csv or .zip) and text copied from "
    "KakaoTalk, Telegram Desktop's result.json (Export chat history, format JSON), Slack exports (Workspace "
    "settings > Import/Export Data: the zip or its folder), message lines, and plain 'name: text' lines.",
    "카카오톡 대화 파일(채팅방 메뉴 > 대화 내보내기: .txt, .csv, .zip)과 카카오톡에서 복사한 글, "
    "텔레그램 데스크톱의 result.json(대화 내보내기에서 JSON 선택), 슬랙 내보내기(zip 또는 폴더), "
    "메시지 라인(JSONL), '이름: 내용' 형식의 글을 읽을 수 있어요.",
)

_WORDING = {
    "unknown": (
        "{file} is not a chat in a known format. " + _SUPPORTED[0],
        "{file}: 알 수 없는 형식이에요. " + _SUPPORTED[1],
    ),
    "html": (
        "{file} is a web page. In Telegram Desktop, export the chat again with the format set to JSON.",
        "{file}: 웹 페이지 파일이에요. 텔레그램 데스크톱에서 형식을 JSON으로 바꿔 다시 내보내 주세요.",
    ),
    "workbook": (
        "{file} is an Office document. Use the original export, or save it as CSV UTF-8.",
        "{file}: 오피스 문서예요. 내보낸 원본 파일을 쓰거나 CSV UTF-8로 저장해 주세요.",
    ),
    "encoding": (
        "{file} is not text in a known encoding; save it as UTF-8. " + _SUPPORTED[0],
        "{file}: 글자를 읽을 수 없어요. UTF-8로 저장해 주세요. " + _SUPPORTED[1],
    ),
    "unreadable": (
        "Cannot read {file}: {reason}. Check the path and its permissions.",
        "{file}: 열 수 없어요({reason}). 경로와 권한을 확인해 주세요.",
    ),
    "empty": (
        "{file} is empty. Export or copy the chat again.",
        "{file}: 내용이 비어 있어요. 대화를 다시 내보내거나 복사해 주세요.",
    ),
    "no_text_files": (
        "{file} holds no .txt, .csv or .json file. Name the export itself, or the folder that it is in.",
        "{file}: 안에 txt, csv, json 파일이 없어요. 내보낸 대화 파일을 올려 주세요.",
    ),
    "no_speech": (
        "{file} holds no typed messages. Export a period in which people wrote something.",
        "{file}: 글로 쓴 메시지가 없어요. 대화가 있는 기간을 내보내 주세요.",
    ),
    "too_large": (
        "{file} holds more than {limit:,} MB of text. Export a shorter period or a single chat.",
        "{file}: 글이 {limit:,}MB를 넘어요. 기간을 줄이거나 채팅방 하나만 내보내 주세요.",
    ),
    "too_many_files": (
        "{file} holds more than {limit:,} files. Export a shorter period or a single chat.",
        "{file}: 파일이 {limit:,}개를 넘어요. 기간을 줄이거나 채팅방 하나만 내보내 주세요.",
    ),
    "too_many_lines": (
        "{file} has more than {limit:,} lines. Export a shorter period.",
        "{file}: {limit:,}줄을 넘어요. 기간을 줄여서 내보내 주세요.",
    ),
    "too_long": (
        "{file} has a line or message of more than {limit:,} characters. Remove it, or export again.",
        "{file}: {limit:,}자가 넘는 줄이나 메시지가 있어요. 그 부분을 지우거나 다시 내보내 주세요.",
    ),
    "too_deep": (
        "{file} is nested hundreds of levels deep, which no export is. Export the chat again.",
        "{file}: 구조가 지나치게 깊어요. 대화를 다시 내보내 주세요.",
    ),
    "zip": (
        "{file} is a damaged, encrypted or unusually compressed zip. Unpack it and use the files inside.",
        "{file}: 손상되었거나 암호가 걸렸거나 지원하지 않는 방식의 zip이에요. 압축을 풀어서 올려 주세요.",
    ),
    "nested_zip": (
        "{file} holds another zip, which is not opened. Unpack it and use the inner one.",
        "{file}: 안에 zip이 또 들어 있어요. 압축을 풀고 안쪽 파일을 올려 주세요.",
    ),
    "json": (
        "{file}, line {line}: the JSON is damaged or cut short. Correct that line, or export the chat again.",
        "{file} {line}번째 줄: JSON이 손상되었거나 중간에 끊겼어요. 그 줄을 고치거나 다시 내보내 주세요.",
    ),
    "field": (
        "{file}, entry {entry}: '{field}' is missing or not valid. Correct it, or export the chat again.",
        "{file} {entry}번째 항목: '{field}' 값이 없거나 잘못되었어요. 값을 고치거나 다시 내보내 주세요.",
    ),
    "line_field": (
        "{file}, line {line}: '{field}' is missing or not valid. A message line needs 'speaker' and 'text', "
        "and its 'time' is null or like 2026-11-03T11:14:05+09:00.",
        "{file} {line}번째 줄: '{field}' 값이 없거나 잘못되었어요. 'speaker'와 'text'가 있어야 하고, "
        "'time'은 null이거나 2026-11-03T11:14:05+09:00 형식이어야 해요.",
    ),
    "same_id": (
        "{file}, line {line}: another message already has the id '{id}'. Give each its own id, or none.",
        "{file} {line}번째 줄: id '{id}'인 메시지가 이미 있어요. id를 서로 다르게 하거나 빼 주세요.",
    ),
    "csv": (
        "{file}, line {line}: a quotation mark or a column is out of place. Use the original export.",
        "{file} {line}번째 줄: 따옴표나 열이 어긋나 있어요. 내보낸 원본 파일을 써 주세요.",
    ),
    "date": (
        "{file}, line {line}: '{value}' is not a date with a time. Write it like 2026-04-20 10:00.",
        "{file} {line}번째 줄: '{value}'을(를) 시각으로 읽을 수 없어요. 2026-04-20 10:00처럼 써 주세요.",
    ),
    "ambiguous_date": (
        "{file}, line {line}: '{value}' could be day first or month first. Use the original export, "
        "or format the Date column as yyyy-mm-dd hh:mm:ss.",
        "{file} {line}번째 줄: '{value}'에서 월과 일을 구별할 수 없어요. 내보낸 원본 파일을 쓰거나 "
        "Date 열의 서식을 yyyy-mm-dd hh:mm:ss로 바꿔 주세요.",
    ),
    "which_chat": (
        "There are {count} chats. Choose one with --chat, by name or number:\n{chats}",
        "채팅방이 {count}개 있어요. 이름이나 번호로 하나를 골라 주세요.\n{chats}",
    ),
    "no_such_chat": (
        "'{wanted}' does not name exactly one chat. Choose by name or number:\n{chats}",
        "'{wanted}'에 맞는 채팅방을 하나로 정할 수 없어요. 이름이나 번호로 골라 주세요.\n{chats}",
    ),
    "stray_lines": (
        "{file}: left out {count:,} line(s) that belong to no message, the first at line {line}.",
        "{file}: 어느 메시지에도 속하지 않는 {count:,}줄은 뺐어요({line}번째 줄부터).",
    ),
    "missing_part": (
        "The export is split into parts, and the one before {file} was not given; its messages are missing.",
        "여러 파일로 나뉜 대화인데 {file} 바로 앞 파일이 없어서 그 부분은 빠졌어요.",
    ),
    "stray_files": (
        "Left out {count:,} other file(s) that could not be read as a chat, such as {file}.",
        "대화로 읽을 수 없는 파일 {count:,}개({file} 등)는 뺐어요.",
    ),
    "moment": (
        "'{value}' is not a time. Write a date (2026-11-03), a date and time (2026-11-03 14:00), "
        "a span back from now (3h, 2d, 1w), today or yesterday.",
        "'{value}'을(를) 시각으로 읽을 수 없어요. 2026-11-03, 2026-11-03 14:00, 3h, 2d처럼 써 주세요.",
    ),
    "zone": (
        "'{value}' is not a time zone. Write one like Asia/Seoul or America/New_York.",
        "'{value}'은(는) 모르는 시간대예요. Asia/Seoul처럼 써 주세요.",
    ),
    "undated": (
        "This chat holds no dates, so a period cannot be chosen. Take the last messages by number instead.",
        "날짜가 없는 대화라서 기간을 고를 수 없어요. 대신 최근 메시지 개수로 골라 주세요.",
    ),
    "empty_period": (
        "No message falls in that period. The chat runs from {first} to {last}.",
        "그 기간에는 메시지가 없어요. 이 대화는 {first}부터 {last}까지예요.",
    ),
}


class Problem(YoyakError):
    """Raised when it stops the reading, and kept among a chat's notes when it does not."""

    def __init__(self, kind: str, **facts: object) -> None:
        self.kind = kind
        self._facts = facts
        super().__init__(self.in_language("en"))

    def in_language(self, language: str) -> str:
        english, korean = _WORDING[self.kind]
        return (korean if language == "ko" else english).format(**self._facts)


def stray_lines(file: str, numbers: Collection[int]) -> tuple[Problem, ...]:
    """The note about lines that were left out, if any were."""
    return (Problem("stray_lines", file=file, count=len(numbers), line=min(numbers)),) if numbers else ()
