// The page's wording. The digest's own headings and the readers' messages come from the server.

const STRINGS = {
  ko: {
    otherLanguage: "English",
    again: "다른 대화",
    headline: "밀린 대화,",
    headlineMarked: "요점만 읽으세요",
    lead: "무슨 이야기가 오갔고 무엇이 정해졌는지, 원문과 나란히 보여 드려요.",
    drop: "대화 파일을 고르거나 끌어다 놓으세요",
    formats: "카카오톡 · 텔레그램 · 슬랙 (txt, csv, json, zip)",
    paste: "또는 복사한 대화를 여기에 붙여 넣으세요",
    summarize: "요약하기",
    example: "가상의 대화로 체험하기",
    promise: "올린 대화는 저장하지 않고, 이 서버 밖으로 보내지도 않아요.",
    kakao: "카카오톡",
    kakaoHow: "채팅방 메뉴나 설정에서 ‘대화 내보내기’를 누르고 텍스트만 저장하세요.",
    telegram: "텔레그램",
    telegramHow: "데스크톱 앱의 대화 내보내기에서 형식을 JSON으로 고르세요.",
    slack: "슬랙",
    slackHow: "워크스페이스 설정에서 데이터를 내보내고, 받은 zip을 그대로 올리세요.",
    lockTitle: "접근 토큰이 필요해요",
    lockLead: "이 서버의 운영자가 YOYAK_HTTP_TOKEN에 넣은 값을 입력해 주세요.",
    token: "접근 토큰",
    unlock: "들어가기",
    chooseTitle: "어느 채팅방을 요약할까요?",
    chat: "채팅방",
    period: "기간",
    earlier: "이전 기간",
    later: "다음 기간",
    whole: "전체 기간",
    last: "최근 메시지 {count}개",
    custom: "기간 직접 고르기…",
    since: "시작",
    until: "끝",
    apply: "적용",
    length: "요약 길이",
    short: "짧게",
    normal: "보통",
    long: "자세히",
    copy: "요약 복사",
    copied: "복사했어요",
    digest: "요약",
    conversation: "대화",
    messages: "메시지 {count}개",
    chart: "시간대별 메시지 수와 주제",
    chartUndated: "대화 순서에 따른 주제",
    source: "원문 보기",
    openLink: "새 탭에서 열기",
    showEarlier: "이전 메시지 더 보기",
    showLater: "다음 메시지 더 보기",
    generated: "✦ 표시는 모델이 쓴 문장이고, 따옴표 안은 원문 그대로예요. 누르면 근거가 된 메시지로 이동해요.",
    quoted: "따옴표 안은 원문 그대로예요. 누르면 그 메시지로 이동해요.",
    notSpeech: "입장 알림, 사진, 삭제된 메시지 등 {count}개는 뺐어요.",
    working: "요약하고 있어요…",
    done: "요약을 마쳤어요.",
    "error.unknown": "알 수 없는 형식이에요. 카카오톡·텔레그램·슬랙에서 내보낸 파일을 올리거나, ‘이름: 내용’ 꼴로 붙여 넣어 주세요.",
    "error.token": "토큰이 맞지 않아요. 다시 확인해 주세요.",
    "error.busy": "다른 파일을 요약하고 있어요. 잠시 뒤에 다시 시도해 주세요.",
    "error.upload_size": "파일이 너무 커요. 사진과 동영상을 빼고 내보내거나, 명령줄의 yoyak summarize를 써 주세요.",
    "error.slow": "파일을 올리는 데 너무 오래 걸렸어요. 다시 시도해 주세요.",
    "error.network": "서버에 보내지 못했어요. yoyak serve가 켜져 있는지, 파일이 그대로 있는지 확인해 주세요.",
    "error.server": "요약을 만들지 못했어요. 원인은 서버 로그에 남아 있어요.",
    "error.no_files": "폴더에 대화 파일이 없어요. txt, csv, json, zip 파일을 올려 주세요.",
    "error.copy": "브라우저가 복사를 막았어요. 요약을 직접 선택해서 복사해 주세요.",
  },
  en: {
    otherLanguage: "한국어",
    again: "Another chat",
    headline: "Skip the scroll.",
    headlineMarked: "Read the point.",
    lead: "See what was discussed and what was decided, side by side with the messages.",
    drop: "Drop an exported chat, or choose a file",
    formats: "KakaoTalk · Telegram · Slack (txt, csv, json, zip)",
    paste: "Or paste a conversation here",
    summarize: "Summarise",
    example: "Try an invented chat",
    promise: "Your chat is never stored, and never leaves this server.",
    kakao: "KakaoTalk",
    kakaoHow: "In the room’s menu or settings, export the chat as text only.",
    telegram: "Telegram",
    telegramHow: "In the desktop app, export the chat history with the format set to JSON.",
    slack: "Slack",
    slackHow: "Export the data in the workspace settings, and drop the zip as it is.",
    lockTitle: "This page needs an access token",
    lockLead: "Enter the value that the server’s operator put in YOYAK_HTTP_TOKEN.",
    token: "Access token",
    unlock: "Continue",
    chooseTitle: "Which chat?",
    chat: "Chat",
    period: "Period",
    earlier: "Earlier period",
    later: "Later period",
    whole: "Whole chat",
    last: "Last {count} messages",
    custom: "Choose dates…",
    since: "From",
    until: "To",
    apply: "Apply",
    length: "Length",
    short: "Short",
    normal: "Normal",
    long: "Long",
    copy: "Copy",
    copied: "Copied",
    digest: "Digest",
    conversation: "Conversation",
    messages: ["{count} message", "{count} messages"],
    chart: "Messages and topics over time",
    chartUndated: "Topics in the order of the conversation",
    source: "Show the source",
    openLink: "Open in a new tab",
    showEarlier: "Show earlier messages",
    showLater: "Show later messages",
    generated: "A model wrote the sentences marked ✦; quotations are people’s own words. Select one to see its messages.",
    quoted: "Quotations are people’s own words. Select one to see it in the conversation.",
    notSpeech: [
      "Left out {count} notice, photo or deleted message.",
      "Left out {count} notices, photos, deleted messages and the like.",
    ],
    working: "Summarising…",
    done: "The digest is ready.",
    "error.unknown": "That is not a chat in a known format. Use an export from KakaoTalk, Telegram or Slack, or paste “name: text” lines.",
    "error.token": "That is not the token. Check it and try again.",
    "error.busy": "Other files are being summarised. Try again in a few seconds.",
    "error.upload_size": "That is too large for the page. Export the chat without its media, or use yoyak summarize.",
    "error.slow": "The upload took too long. Try again.",
    "error.network": "Nothing could be sent. Check that yoyak serve is running and that the file is still there.",
    "error.server": "The digest could not be made. The server’s log has the cause.",
    "error.no_files": "That folder holds no chat. Drop a txt, csv, json or zip file.",
    "error.copy": "The browser did not allow copying. Select the digest and copy it by hand.",
  },
};

const preferred = localStorage.getItem("language") ?? navigator.language;
export let language = preferred.startsWith("ko") ? "ko" : "en";

export function switchLanguage() {
  language = language === "ko" ? "en" : "ko";
  localStorage.setItem("language", language);
}

export function say(key, count) {
  const entry = STRINGS[language][key];
  const template = Array.isArray(entry) ? entry[count === 1 ? 0 : 1] : entry;
  return template?.replace("{count}", count?.toLocaleString(language));
}

export function translatePage() {
  document.documentElement.lang = language;
  for (const node of document.querySelectorAll("[data-say]")) node.textContent = say(node.dataset.say);
  for (const node of document.querySelectorAll("[data-label]")) node.ariaLabel = say(node.dataset.label);
  for (const node of document.querySelectorAll("[data-placeholder]")) {
    node.placeholder = say(node.dataset.placeholder);
  }
}

const FORMATS = {
  fullDay: { dateStyle: "full" },
  date: { dateStyle: "medium" },
  day: { month: "short", day: "numeric" },
  clock: { hour: "2-digit", minute: "2-digit", hourCycle: "h23" },
  dayAndClock: { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23" },
};
const formatters = new Map();

// The server sends clock times in the reader's zone. Treating them as UTC keeps them as they are.
export const instant = (clock) => Date.parse(`${clock}Z`);

export function sayTime(format, milliseconds) {
  const key = `${language} ${format}`;
  if (!formatters.has(key)) {
    formatters.set(key, new Intl.DateTimeFormat(language, { ...FORMATS[format], timeZone: "UTC" }));
  }
  return formatters.get(key).format(milliseconds);
}
