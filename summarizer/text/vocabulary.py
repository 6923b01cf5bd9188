"""Words that say little about what a conversation is about."""

from summarizer.text.language import COMMON_WORDS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ENGLISH_FUNCTION = _words("""
    a about above actually after again against ah all almost along already also although always am an and
    another any anybody anyone anything anyway are around as at aw aww back be because been before being
    below between both but by bye can cheers come cool could dear did do does doing done down during each eh
    either else enough er etc even ever every everybody everyone everything exactly fine for from get gets
    getting go god goes going gone good got great guys had has have having he hello her here hers herself hey
    hi him himself his hm hmm how however huh i if in indeed instead into is it its itself just kinda know let
    like lot many may maybe me might mine more most much must my myself near neither never nice no nobody none
    nor not nothing now of off oh ok omg on once one ones only onto oops or other others our ours out over own
    per perhaps please pretty probably quite rather re really right said same say see shall she should since
    so some somebody someone something soon sorry sounds still stuff such sure than thank thanks that the
    their theirs them then there these they thing things think this those though through til till to too
    totally ugh uh um under unless until up upon us very via want was way we well were what whatever when
    where whether which while who whoa whoever whole whom whose why will with within without would wow xx xxx
    yay yes yet you your yours yourself""")
_ENGLISH_NOISE = _words("""
    aha ahem alas argh bah blah boo bro bruh congrats congratulations dang darn doh duh eek ew gah gee geez
    goodnight gosh ha hah heck heh hiya hooray howdy huzzah id ill ikr jeez jk mate meh mhm mm nope oof ooh
    ouch phew pff rip sigh smh tbh fwiw fyi iirc afaik asap welp whee woah woo woohoo wtf yikes yo""")
_RUSSIAN_FUNCTION = _words("""
    будет было быть всем всех если есть когда который меня может можно надо нужно очень пока почему привет
    просто сейчас спасибо тебя теперь тогда тоже только хорошо чтобы этого этот""")
# Elsewhere these are function words, but in English they are things ("bu" is what stemming leaves of "bus").
_ENGLISH_NOUNS = _words("bin bu hay jam van")
FUNCTION_WORDS = (
    _ENGLISH_FUNCTION.union(_ENGLISH_NOISE, _RUSSIAN_FUNCTION, *COMMON_WORDS.values()) - _ENGLISH_NOUNS
)

# English has no tagger here. These everyday verbs, adjectives and vague nouns are what is not a subject.
ENGLISH_PLAIN = _words("""
    able accept actual add admit advance advise afraid ago agree ahead alive allow alone alright amazing angry
    annoy answer anymore anywhere apologise apologize appear apply arrive ask assume assure ate attach attend
    available avoid aware away awesome awful bad basic beat beautiful became become began begin believe best
    bet better big bit borrow bother bought brave break bright brilliant bring broke broken brought built
    bunch busy buy call calm came care careful carry case catch caught cause certain chance change chat cheap
    cheaper check choose chose clear clever close cold comfortable coming common compare complain complete
    confirm confuse connect consider contain continue convince correct couple crap crazy create curious cute
    damn dangerous day dead decent decide definite delete depend deserve die different difficult disable
    discuss doubt drop dry dude due dumb earlier early easier easy eat empty enable end enjoy enter entire
    exact excellent excite exist expect explain extra fair fake fall familiar fantastic far fast faster
    favorite favourite feel fell felt few figure fill final find finish first fit fix folk follow forever
    forget forgot found free fresh frozen fuck full fun funny gave give given glad gorgeous gotten grab grow
    guess guilty guy half handle handy hang happen happier happy hard harder hate hear heard heavy held help
    helpful high hit hold honest hope horrible hour huge hungry hurry hurt idea ignore imagine important
    improve include insane install intend interest involve issue join joke jump keep kept kind knew last late
    later lazy learn least leave left legit lend less life listen little live long longer look lose lost loud
    love lovely low lower luck lucky mad made maintain make man manage matter mean meant meet mention mess
    mind minute miss moment move multiple nasty natural nearby necessary need nervous new newer next normal
    obvious odd offer old older open opposite organise organize overall paid part particular pay people
    perfect person pick place plenty point poor popular possible pray prefer prepare pretend prevent previous
    problem promise proper proud provide pull push put question quick quicker quiet quit ran random rare read
    ready real realise realize reason receive recent reckon recommend reinstall relax remain remember remind
    remove repeat replace reply require rich rude run sad safe sake saw scary second seem seen select send
    sense sent separate serious set several shit short show shut sick sign silly similar simple sit skip sleep
    slow small smaller smart sold solve sort sound speak special specific spend spent spoke stand stare start
    stay steal stick stole stop strange strong stuck stupid suck suggest super suppose surprise swear sweet
    take taken talk taught teach tell tend terrible thought throw tight time tiny tire together told took top
    tried tries true trust try turn type typical ugly unable understand unhappy uninstall unrelated use used
    useful useless using usual various wait walk warn watch weak wear weird welcome went whichever wild
    willing wish won wonder wonderful work worry worse worst worth write written wrong wrote young""")

# The neighbours by which an English word is, or is not, a noun.
BEFORE_A_NOUN = _words("a an the my your our his their any some no each every another of for with from")
BEFORE_NO_NOUN = _words("""
    i we you they he she it who to will would can could should must might not never please us ill just
    am are was were be been so too very really pretty quite""")
AFTER_A_VERB = _words("a an the my your our his their it them me him us up out off")

_ENGLISH_WEEKDAYS = _words("monday tuesday wednesday thursday friday saturday sunday weekend")
_KOREAN_WEEKDAYS = _words("월요일 화요일 수요일 목요일 금요일 토요일 일요일 주말")
WEEKDAYS = _ENGLISH_WEEKDAYS | _KOREAN_WEEKDAYS

ENGLISH_TIMES = _ENGLISH_WEEKDAYS | _words("""
    mon tue wed sat january february march april june july august september october november december jan feb
    apr jun jul aug sep sept oct nov dec today tonight tomorrow yesterday morning afternoon evening night noon
    midnight week month year eod two three four five six seven eight nine ten""")

KOREAN_TIMES = _KOREAN_WEEKDAYS | _words("""
    오늘 내일 모레 어제 오전 오후 아침 저녁 밤 새벽 평일 다음 이번 지난주 다음주 이번주 말일 당일 전날 그날
    올해 작년 내년 매일 매주 하루 이틀 일주일""")

KOREAN_PLAIN = _words("""
    진짜 정말 완전 생각 사람 정도 경우 때문 얘기 이야기 다들 얘들 여러분 저희 우리 지금 방금 아까 요즘 요새
    나중 처음 일단 혹시 그때 이제 이따 그냥 대박 감사 죄송 미안 안녕 수고 축하 오케이 인정 가능 필요 시간
    관련 확인 부탁 말씀 문제 자체 기분 느낌 그거 이거 저거 그쪽 이쪽 하나 전부 대부분 나머지 보통 원래
    화이팅 파이팅 최고 큰일 다행 고생 환영 조심 시작 결국 역시 대신 동안 이상 이하 이후 이전 그동안 내꺼
    언니 오빠 누나 형님 잠깐 잠시 당분간 각자 모두 본인 사실 제일 어디 언제 얼마 개인 기준 예정 상태
    엥 헐 헉 앗 오 아 음 흠 와 응 네 하 휴""")

KOREAN_LIGHT_VERBS = _words("하 되 있 없 같 보 주 가 오 그러 그렇 이러 이렇 어떻 좋 알 모르 맞 아니 드리 나")

# Stems that name a subject only beside another noun: "팝업 날짜", "test plan".
VAGUE = _words("""
    안내 공지 날짜 일정 의견 결과 첫날 후보 주제 점심때 뉴스 혼자 전체 어머님 아버님 다음번 방법 내용 장소
    dat plan option troubl number friend detail updat news rest bottom third""")

# Stems that, in a title, would read as a verdict on the subject beside them.
VERDICTS = _words("""
    취소 확정 완료 찬성 반대 승인 거절 실패 성공 불가 무리 합격 탈락 해결 연기 중단 금지 패스
    approv reject accept deni fail pass cancel cancell postpon solv resolv""")
