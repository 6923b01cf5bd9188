"""The speech acts of a normalised Korean sentence.

Endings are matched on the surface, since MeCab misreads their chat spellings (할께용, 걸어둠). Morphemes
decide what the surface cannot: whether the stem is a verb.
"""

import re

from summarizer.highlights.acts import CONSENT, Act
from summarizer.highlights.dates import DEADLINE, WHEN, Slot, slots
from summarizer.text.korean import Morpheme, morphemes
from summarizer.text.memo import remembered


def _closed_by(final: int) -> str:
    """Every syllable with this final consonant, as the inside of a character class."""
    return "".join(chr(code) for code in range(ord("가") + final, ord("힣") + 1, 28))


_N, _L, _M, _B, _SS = (_closed_by(final) for final in (4, 8, 16, 17, 20))
_PAST = _SS.replace("있", "").replace("겠", "")
_YO = "[요용여욤염영유]?"
_NIDA = "(?:니[다당닷]|니더)"
_START = r"(?<![가-힣])"
_STOP = r"(?![가-힣])"
_LEAD = r"^\W*(?:(?:아|오|와|헐|어머|음|흠|그럼|일단|저도|나도|저|나|이건|그건|난|전|저는|나는|저희는|저희도|완전|너무|다|응|네|그래)\W+){0,2}"

_I = re.compile(rf"{_START}(?:내|제|저희)가|(?<=[은는건])(?:내|제)가")
_WH = re.compile(
    rf"{_START}(?:뭐|뭘|뭔|무슨|누[가구굴]|언제|어디|어딨|어떻게|어떡|어느|얼마|몇|며칠|왜)(?!든|라도|나 |에게도|한테도|도 )"
)
_QUESTION_END = re.compile(
    rf"(?:[{_N}]가|[가-힣](?<![하만끝안혼신화])나|[{_L}]까|[{_L}]래|[{_L}는인은건]지)요$|[{_B}]니까$|[가-힣]냐$|려나{_YO}$"
    rf"|[{_L}]까$|(?:[{_L}]|[아있되하시]는|[하보가아으]신) ?(?:사람|분)(?: ?(?:있|계)[가-힣]{{1,4}})?$|[있없되맞가하오]나$(?<!하나)(?<!누구나)|[인건]가$"
)
_OPEN_END = re.compile(r"(?:[야니지해함임됨돼와가]|딨어|[예에세해돼어아]요|죠|더라)$")
_MUSE = re.compile(
    r"(?:걸까|것인가|란 ?말인가|겠[냐니어]|을까 말까|까 말까|잖아요?|다고요?|라고요?|라니|다니|더라)$"
    rf"|{_START}(?:실화|대체|도대체|미쳤|미친|말이 ?[돼되됨]|뭐[야임냐지니래]$|뭔데$|왜 ?(?:이[래렇러리]|케|또|벌써|나만|맨날)|인생|어쩌[지라냐])"
    rf"|^(?:나|난|나는|내가) .{{0,12}}(?:왜|[{_L}]까$)|^(?:다들 )?(?:잘 (?:지내|잤|들어)|뭐 ?[해하])|[았었엇셨](?:니|냐)$"
)
_HOW_ABOUT = re.compile(
    rf"어(?:때|떠[세신냐니]|떨까|떨지|떤[가지]|떻습)|[{_N}] ?게 (?:더 |제일 )?(?:좋|낫|나을|맞)|으면 (?:합니|해요|하는데|좋겠)"
    rf"|(?:좋을|나을|적당할|괜찮을) ?(?:듯|[것거] ?같)|면 ?안 ?(?:됨|돼요?|되나요?|될까요?|되냐)$(?<=[까요냐나])|[{_L}]까 ?(?:합니|해요|하는데)|제안|추천(?:합|해|드|이?요|$)|에 ?한 ?표"
)
_LET_US = re.compile(
    rf"[{_B}]시[다당]{_STOP}|(?:시[죠져]|자[구고]요?|고고씽?|가즈아|(?<![가-힣])[사내타]자|입자){_STOP}"
)
_LET_US_IF_VERB = re.compile(rf"(?<![{_SS}])(?:[자쟈장]|[죠져쥬]){_STOP}")
_SHALL_WE = re.compile(rf"(?![을될떨쩔줄]|(?<=드)릴)[{_L}](?:까|래){_YO}$|(?:먹|잡|걷|넣|받)을[까래]{_YO}$")
_IDLE_PROPOSAL = re.compile(
    r"(?<!로 )(?<!로)(?:정하|정합|정해보)|(?:얘기|이야기|논의|상의|생각|고민|투표|노력|조심|파이팅|화이팅)(?: ?좀)? ?[하합해]"
    rf"|두고 ?[보봅]|지켜 ?[보봅]|힘[내냅]|{_START}(?:자자|잡시다|어디 보자|그러자|그럽시다|그러죠|그러시죠)|언제 ?한 ?번|나중에|다음에"
)
_CHOSEN = r"(?:확정|결정|픽스|낙찰|고정|당첨|채택)"
_SETTLE = re.compile(
    rf"로 ?(?:최종 ?)?(?:{_CHOSEN}|정[했함할하합해]|진행|변경|통일|바[꾸꿀꿨꿉꿈]|[옮]|미[루룰뤘룹룸룬]|갈아[타탑탈탔탐]|낮[춘춥출췄]|줄[인입일였]|늘[린립릴렸]|연기|잡[았겠을음]|예약[했할])"
    rf"|(?<![가-힣]대)(?<!따)(?<!바)(?<!새)(?<!서)(?<!별)로 ?(?:[할갈][게께]|[하가]겠|[합갑]{_NIDA}|[한간]다|해요|가요|했[습어음]|함$)"
    rf"|기로 ?(?:했|함|하였|[합해]|하[자죠겠]|결정|정)|(?:(?<!지)는 ?걸|(?<![싼큰은])[{_N}](?<!는) ?걸|것으)로{_YO}$|걸로 ?[하합해할가갑]|{_CHOSEN}(?:이?[요야다]|임|입{_NIDA}|[했됐합함됨할][가-힣]{{0,4}})?$"
    rf"| 확정(?= (?![되나전안아메]))|땅땅|^\W*(?:결론|최종|{_CHOSEN})[은는:\] ]|^(?:\S+ )?(?:그럼|그러면) .*[로루]{_YO}$"
)
_CONVENE = re.compile(
    rf"(?:모이|시작하|진행하|개최하|실시하)(?:도록 ?하)?겠|(?:모입|[진시]행합|실시합){_NIDA}|(?:모일|진행할)[게께]|(?:부터|앞으로).{{1,30}}(?:[합받걷]습?니다|[한받걷]는?다)$"
)
_CHOOSE = re.compile(rf"(?<![따바새서별대])로 ?[하가](?:[자죠]|시죠)|[{_B}]시다")
_THEN = re.compile(r"^(?:\S{1,3} )?(?:그럼|그러면|그냥|대신) ")
_BOOKED = re.compile(r"잡았|(?:잡아|넣어|예약해) ?[놨뒀]|예약 ?(?:했|완)")
_HEDGE = re.compile(
    rf"[{_L}{_N}] ?(?:듯|것 ?같|거 ?같|수도)|아마|아직|미정|[{_L}]지도|고 ?싶|모르|몰라|만약|려고 ?했|뻔|[{_L}]까 ?(?:봐|싶|하|생각|고민)"
)
_NEGATED = re.compile(rf"{_START}(?:안(?: |[돼되됨됩된될됐해하함할가갈감와오])|못)|않|[가-힣]못[하해할가갈]")
_HEARSAY = re.compile(
    rf"(?:[{_N}{_SS}없많않]대|[이거]래|[{_N}{_SS}없]다(?:네|는데|고 ?[하해합함]\w*|더라\w*|던데)|라네|라는데|[{_N}{_SS}없][답]니다|랍니다){_YO}{_STOP}"
)
_AGREE = re.compile(
    rf"{_LEAD}(?:콜{_STOP}|가자|고고|인정|그러[자죠]|그러시죠|그럽시다|그치|굿|오케이|조[아으]|됨|[돼되]요?$|됩니다$|땅땅"
    r"|가능(?:이?요|합|해|$)|괜찮(?:아|습|네|은데|음))"
    rf"|찬성|같은 생각|^(?:\S+ ){{0,2}}(?:\S*(?:동의|한 ?표)|이의 ?없|\S*좋(?:아요?{_STOP}|[다네죠지음습군]|겠[어다네습]|은 ?(?:생각|데))"
    rf"|(?:괜찮|적당[하합]|깔끔[하합]|무난[하합]|훌륭[하합]|완벽[하합]|끌리|딱이)(?:아|습|네|다|니다)|콜{_STOP}|가자$)|[👍👌🙆]|^(?:저|나)도\S{{0,2}}(?: \S+)?$"
)
_ADOPT = re.compile(
    r"(?:그걸로|이걸로|거기로|여기로|그쪽으로|그날로|그때로)(?:요?$| ?(?:[하해합할가갑갈간]|정|결정|진행))|(?:그[게거]|거기가|여기가) ?(?:더 )?(?:낫|나[을은]|좋|맞[지죠]|깔끔|편하|최선)"
    rf"|{_START}(?:그거|여기|거기|그렇게|그대로|둘 ?다) ?(?:[가-힣]{{1,2}}[자죠]|[가-힣]{{1,2}}시다|[한간]다|해요|고고|진행)"
)
_SEEK = re.compile(
    rf"[{_L}] ?(?:수 ?있[는으]신? ?)?(?:사람|분){_STOP}|가능[한하]신? ?(?:사람|분)|{_START}누[가구] (?!.*[{_PAST}])|(?:명|사람|분) ?(?:더 )?(?:필요|구[해합함])"
)
_VOLUNTEER = re.compile(r"^\W*(?:저요|나요|저도요? 할|(?:저|나)(?:\W*$| 가능| 돼| 됨)|[제내]가요?\W*$)")
_THANK = re.compile(r"감사|고[마맙]|땡큐")
_ACKNOWLEDGE = re.compile(
    rf"{_LEAD}(?:(?:네+[에엡넵]?|예+[압입]?|[넵넹옙]+|응|그래요?|오케이\w*|ok|접수){_STOP}|알[겠았]|확인(?:[요했]|$))"
    rf"|{_START}(?:오케이|알[겠았][어습다]\w*|접수)(?:$|\W)|^[✅🫡]",
    re.IGNORECASE,
)
_OBJECT = re.compile(
    rf"{_START}(?:안 ?(?:[돼되됨됩된될해함]|좋|괜찮)|못|아[니뇨냐](?:[요야]|{_STOP})|별로|글쎄|노노|패스|에바|굳이|절대|말자|말죠)"
    r"|싫|반대(?![표쪽편로])|무리|불가|곤란|힘들|힘듦|어렵|어려[워울]|비[싸쌈싼]|위험|부담|잖[아어]|[긴건는] 좀|없(?:어|음|는데|습)|멀[어다지]"
)
_NO_OBJECTION = re.compile(r"(?:이의|상관|문제|이견|불만) ?없|안 ?되는 ?(?:사람|분)")
_TROUBLE = re.compile(
    r"없[대다어네습음는답]|마감[됐되이돼]|만[석실]|매진|품절|불가|휴[무관업진]|폐[쇄업]|공사|꽉|다 ?[찼나]|닫|리젝|반려|거절|펑크|겹[쳐치친침]"
    r"|생[겼겨]|터[졌져]|막[혔혀]|어[렵려]|힘들|곤란|문제|착각|잘못|틀렸|초과|올랐|지 ?마(?:요|세요|라)?(?![가-힣])|적자|절판|단종|부족|모자[라란]|걸렸|비 ?[온와]|태풍|폭설"
)
_ALARM = re.compile(
    r"^\W*(?:(?:야|아|저|얘들아|여러분|근데)\W+)?(?:비상|긴급|속보|큰일|클났|헐|헉|하|앗|아놔|아이고|이런|잠깐만?요?|잠시만요?|망했\w*|어떡\w*)(?![가-힣])"
    r"|큰일|클났|죄송[한하]|미안[한하]|안 ?좋은 소식|갑자기|알고 ?보니|하필|(?:전화|통화|문의|확인|연락|알아|물어) ?(?:해 ?)?(?:[봤했왔]는데|보니)|보니까|봤는데|생각해 ?보"
)
_REVISE = re.compile(
    rf"취소|캔슬|없던 ?[걸것일거]|번복|철회|보류|무산|백지|정정|변경|바[꾸꿀꿨꿉꿈꿔뀌뀜]|미[루룰뤘룹룸뤄]|연기|옮[기길겨겼깁김](?!는데)|앞?당[기길겨겼깁]|갈아[타탑탈탔탐]|로 ?(?:낮[추춘춥출춰췄]|줄[이인입일여였]|늘[리린립릴려렸]|수정|조정|교체|대체)"
    rf"|다시 ?(?:잡|정|알아|찾|생각)|{_START}(?:엎|접[자죠어])|[지진] ?(?:말[자죠]|맙시다)"
)
_CONTRAST = re.compile(rf"(?<!지)(?<!지 )말고|{_START}(?:대신|차라리)")
_RULING = re.compile(
    r"(?:말고|대신) .*(?:입니[다당]|[합갑]니다|[한간]다)$|없던 ?[일걸]|그대로 \d|필수(?:입니다|예요|임|요)?$"
)
_FALL_BACK = re.compile(
    rf"{_START}(?:그럼|그러면|그냥|차라리|대신|아니면|다른|별수|어쩔 ?수|할 ?수 ?없){_STOP}|낫[겠다네]|나[을은] ?(?:듯|[것거])|[어아해워]야겠|만 더 "
)
_POINT_BACK = re.compile(
    rf"{_START}(?:[그이저](?:거|걸|게|건|쪽|날|때|시간|대로|렇게)|[거여]기|아까|둘 ?다|\d번(?! ?[출게버홀]))"
)
_RESOLVE = re.compile(
    r"찾았|해결|[됐되]네|됐[다어습]|아니(?:다|에요|네요|야)|아닙니다|알아냈|신경 ?(?:쓰지|안)|있네|[았었였]네|구나"
)
_JEST = re.compile(
    r"퇴사|사표|자퇴|탈퇴(?:할|하겠|합|함|한다)|은퇴|가출|이민|묵언|출가|절교|손절|불매|잠수|접습니|접는다|자결|환생|로또|죽[을겠는어음]|죽여|다이어트|평생 모시|농담"
    r"|(?:절|산|한강)(?:에|으로)? ?(?:들어|간다|갈)|다음 ?생|때려[치칠]|폭파|불 ?[지질]"
)

_PROMISE = re.compile(
    rf"[{_L}](?<![길멀])(?<!힘들)[게께겡껭겜](?:[요용여욤염영유]{_STOP}|{_STOP}(?! ?(?:많|없|있|[하해할되]|만들|뭐|아니|너무|산더미|하나도|생)))"
    rf"|(?<![{_SS}시되좋없르알싶야])겠(?:습{_NIDA}|[습슴]다|[음슴소]){_STOP}|(?:[하두주보으노]|리)마$|(?:[릴낼줄둘]|[놓넣긁]을) ?테니"
)
_PROMISE_WITH_I = re.compile(
    rf"[{_L}] ?(?:테니|거[야예에임고]|예정)|겠어요|려[고구]요?$|도록 ?하|맡[을겠음아는]|담당"
)
_PLAIN_FUTURE = re.compile(
    rf"(?<![{_PAST}])(?:[{_M}]요?|[{_B}]{_NIDA}|[{_N}]다|[죠져]|지 ?뭐?|[가-힣](?<![데네까든구])요)$"
)
_ERRAND = re.compile(
    rf"(?:[가-힣] ?(?:둠|놓음|봄|드림|두죠|놓죠|놓지|두지|보지 ?뭐|둡{_NIDA})|(?:[고져겨서]|(?<![돌들넘걸날찾나])[아어]|{_START}사|모셔) ?(?:감|갑{_NIDA})|(?:[가-힣]고|얻어|빌려|받아|가져) ?옴|[알보]려 ?(?:드림|줌))요?$"
)
_LATER = re.compile(r"자마자|끝나고|퇴근하고|먹고|[오가되나]면 |이따|좀 ?따|까지|[안내중]으?[에로]")
_CLAIM = re.compile(
    rf"(?:[가-힣][은는건]) ?(?:나|저|내가|제가)(?:요|임|야)?$|[은는건] ?[내제]가 [가-힣]{{0,3}}[{_M}]$|{_START}(?:내|제) ?담당|(?:나|저)한테 ?(?:맡[겨기]|넘[겨기])"
)
_REMARK = re.compile(r"(?:[는은던인]데|[가-힣]네|겠다|구나|더라)요?$")
_PERSONAL = re.compile(
    rf"{_START}(?:[나난저전내제]|[나저][는도]|[내제]가|저희){_STOP}|가능|괜찮|[돼되됨]요?$|됩니다$(?<![가-힣]됩니다)|있|비어|남|좋"
)
_DELIVERY = re.compile(
    r"(?:[올돌드](?:림|립니다|린다)|보[냄냅]니?다?|넣(?:음|습니다)|(?:공유|정리|주문|발송|전달|처리|예약|결제|제출)(?:함|합니다|한다))요?$"
)
_AFTERTHOUGHT = re.compile(r"^(.+) ([제내]가)$")
_YOU = re.compile(rf"{_START}(?:[너넌니]|너는|[니네너]가|다들|각자){_STOP}")
_ALREADY = re.compile(
    rf"{_START}(?:방금|아까|어제|이미|벌써|지난|저번|작년|원래|맨날|항상|요즘|가끔|처음)|중(?:임|이|입)"
)
_NO_TASK = re.compile(
    rf"(?:{_START}(?:[자잘잠]|쉬|쉴|쉼|[먹굶믿참]|[살삶]겠|마[시실]|[있]|늦|빠[지질짐]|[뵙뵐봬]|[알압]|들어[가갈감갑]|나[가갈감갑]|그[러럴]|기다[리릴림]|지켜[보볼]|두고 ?[보볼]|일어[나날])"
    r"|(?:참고|조심|노력|주의|유의|기대|응원|명심|반성|감사|사랑|생각|기억|이해|인정|추천|동의|찬성|참석|참여|불참|출발|출근|퇴근|조퇴|기도|도착|패스|실례|축하|사양|양보|좋아|취소|마무리|설명|합의) ?[하할함합해한드]"
    r"|부탁|(?:잘|들어가|감사히|맛있게|열심히|먼저|이만) [가-힣]{1,3})[가-힣]{0,6}$"
)
_GOING = re.compile(rf"{_START}(?:[가갈감갑간오올옴옵])(?:[게께겠니다요][가-힣]{{0,4}})?$")
_CARRYING = re.compile(r"(?:(?<!하)(?<!먹)(?<!씻)[고져겨사아어러]|[아어해가]서) [가-힣]+$")
_REQUEST = re.compile(
    rf"(?:[줘쥬]{_YO}|주[라렴삼셈]|[세셔]요|십[시쇼]오?|줄래{_YO}|[해와어아러려춰봐켜]라|바랍니다|[기 ]바람|좀{_YO}|갖고 ?와|(?:{_START}사|가져|챙겨) ?와){_STOP}"
    rf"|부탁|주[실시]|줄 ?수|(?:까지|[내안중]으?[로에]) .{{0,12}}(?:가능|될까|돼|되나|되세|되실)|{_START}(?:니|네|너)가 "
)
_GREETING = re.compile(
    r"안녕|수고|조심|힘내|쉬세요|주무세요|드세요|보내세요|받으세요|잘 ?부탁|어떠세요|계세요|[이으]세요|살려"
)
_TAIL = re.compile(r"[^\w?]+$")
_VERB = re.compile(r"VV|VX|XSV")
_PREDICATE = re.compile(r"VV|VX|XSV|VA|XSA|VCP|VCN")
_ENDS_IN_PAST = re.compile(rf"[{_PAST}][가-힣]{{1,4}}$")
_STATES = frozenset(
    ["되", "있", "없", "알", "모르", "싶", "보이", "같", "걸리", "남", "끝나", "나오", "오", "맞", "들"]
)
_CLAUSE_END = re.compile(
    rf"(?:(?<=[가-힣](?<![필중주소개수강동민])요)|(?<=니[다당])|(?<=[가-힣]죠)|(?<=[{_B}]시다)|(?<=[{_SS}없]음)|(?<=[어아져겨고][감옴])"
    r"|(?<=[가-힣][됨둠])|(?<=\?)) (?=\S*[가-힣\d])(?![제내]가$)"
)
_REASON = re.compile(r"^.*(?:[어아해라여돼워]서|니까|[는은인한]데) ")
_APPROVALS = {Act.AGREE: _AGREE, Act.ADOPT: _ADOPT}
_CUES = {
    Act.ACKNOWLEDGE: _ACKNOWLEDGE,
    Act.THANK: _THANK,
    Act.SEEK: _SEEK,
    Act.VOLUNTEER: _VOLUNTEER,
    Act.ALARM: _ALARM,
    Act.REVISE: _REVISE,
    Act.CONTRAST: _CONTRAST,
    Act.FALL_BACK: _FALL_BACK,
    Act.POINT_BACK: _POINT_BACK,
    Act.RESOLVE: _RESOLVE,
    Act.JEST: _JEST,
}


@remembered
def korean_acts(sentence: str) -> frozenset[Act]:
    """Chat runs sentences together without stops, so each is found by its ending and read alone."""
    acts: set[Act] = set()
    for position, clause in enumerate(_CLAUSE_END.split(sentence.replace("겟", "겠"))):
        acts |= _clause_acts(clause) - (CONSENT if position > 1 else set())
    return frozenset(acts - {Act.COMMIT, Act.SETTLE, Act.PROPOSE} if Act.JEST in acts else acts)


def _clause_acts(clause: str) -> set[Act]:
    text = _TAIL.sub("", clause.replace("?", " "))
    acts = {act for act, cue in _CUES.items() if cue.search(clause)}
    hearsay = bool(_HEARSAY.search(text))
    suggests = bool(_HOW_ABOUT.search(text))
    if suggests:
        acts.add(Act.PROPOSE)
    elif _OBJECT.search(text) and not _NO_OBJECTION.search(text):
        acts.add(Act.OBJECT)
    negated = bool(_NEGATED.search(text)) and not suggests
    if negated or hearsay or _TROUBLE.search(text):
        acts.add(Act.TROUBLE)
    if _REQUEST.search(text) and not _GREETING.search(text) and not _WH.search(text):
        acts.add(Act.REQUEST)
    if "?" in clause or _asks(text):
        acts -= {Act.ACKNOWLEDGE, Act.RESOLVE}
        if _SHALL_WE.search(text) and not _WH.search(text) and Act.SEEK not in acts:
            acts.add(Act.PROPOSE)
        return acts | {Act.MUSE if _MUSE.search(text) else Act.ASK}
    if Act.OBJECT not in acts and not negated and not _HEDGE.search(text):
        acts |= {act for act, cue in _APPROVALS.items() if cue.search(clause.rstrip(".!~^ "))}
    # A "not" or a "maybe" in the reason does not weaken what follows from it.
    main = _REASON.sub("", text)
    return (
        acts
        if _HEDGE.search(main)
        else acts | _stance(text, negated=bool(_NEGATED.search(main)), hearsay=hearsay)
    )


def _stance(text: str, *, negated: bool, hearsay: bool) -> set[Act]:
    """What a statement that is neither hedged nor a joke binds its speaker or the group to."""
    acts = set()
    if _urges(text) and not _IDLE_PROPOSAL.search(text) and not _I.search(text):
        acts.add(Act.PROPOSE)
        if _CHOOSE.search(text):
            acts.add(Act.SETTLE)
    if hearsay and Act.PROPOSE not in acts:
        return acts
    if _SETTLE.search(text) or (
        (_BOOKED.search(text) or _CONVENE.search(text)) and _has_figure(text) and not negated
    ):
        acts.add(Act.SETTLE)
    if _RULING.search(text):
        acts.add(Act.SETTLE)
    if not negated and _promises(text) and (Act.SETTLE not in acts or _I.search(text)):
        acts.add(Act.COMMIT)
    elif not (negated or _ENDS_IN_PAST.search(text) or _ALREADY.search(text) or _REMARK.search(text)):
        acts.add(Act.ANNOUNCE)
        if (_THEN.search(text) and _has_figure(text)) or _is_notice(text):
            acts.add(Act.SETTLE)
    return acts


def _is_notice(text: str) -> bool:
    """A day with its hour, or a rule from a day on, stated flatly and not of oneself."""
    values = {slot for _, slot in slots(text)}
    scheduled = values >= WHEN or (Slot.DAY in values and "부터" in text and text.endswith(("니다", "다")))
    return scheduled and not _PERSONAL.search(text) and not _HOW_ABOUT.search(text) and not _urges(text)


def _has_figure(text: str) -> bool:
    return any(map(str.isdigit, text)) or bool(DEADLINE.search(text))


def _asks(text: str) -> bool:
    """Chat often leaves the question mark out."""
    if text.endswith(("니까", "니까요")) and not re.search(rf"[{_B}]니까$", text):
        return False
    return bool(_QUESTION_END.search(text) or (_OPEN_END.search(text) and _WH.search(text)))


def _urges(text: str) -> bool:
    if _LET_US.search(text):
        return True
    # 자 also ends nouns (의자, 피자), and 죠 also follows adjectives (좋죠).
    return any(_ends_in_action(text[: ending.end()]) for ending in _LET_US_IF_VERB.finditer(text))


def _promises(text: str) -> bool:
    if _CLAIM.search(text):
        return True
    text = _AFTERTHOUGHT.sub(r"\2 \1", text)
    promise = _PROMISE.search(text)
    clause = text[: promise.end()] if promise else text
    if _NO_TASK.search(clause) or (_GOING.search(clause) and not _CARRYING.search(clause)):
        return False
    if promise:
        return not (promise[0].startswith("겠") and _is_adjective(clause))
    if _ENDS_IN_PAST.search(text) or _ALREADY.search(text):
        return False
    if _I.search(text):
        return bool(
            _PROMISE_WITH_I.search(text)
            or _ERRAND.search(text)
            or (_PLAIN_FUTURE.search(text) and _ends_in_action(text))
        )
    # With no subject, -ㅁ may report the past or somebody else; an errand or a time to come settles it.
    doing = _DELIVERY.search(text) or (text and text[-1] in _M and _ends_in_action(text))
    if not (_ERRAND.search(text) or (doing and (_LATER.search(text) or DEADLINE.search(text)))):
        return False
    if _YOU.search(text) or _TROUBLE.search(text):
        return False
    return not any(morpheme.tag == "JKS" for morpheme in morphemes(text)[-4:])


def _last_predicate(text: str) -> Morpheme | None:
    """Of the last word, and only if an ending follows it."""
    words = morphemes(text)
    if not words or ("E" not in words[-1].tag and words[-1].tag != "JX"):
        return None
    start = text.rfind(" ") + 1
    return next((m for m in reversed(words) if m.start >= start and _PREDICATE.match(m.tag)), None)


def _ends_in_action(text: str) -> bool:
    predicate = _last_predicate(text)
    return bool(predicate and _VERB.match(predicate.tag) and predicate.base not in _STATES)


def _is_adjective(text: str) -> bool:
    predicate = _last_predicate(text)
    return bool(predicate and not _VERB.match(predicate.tag))
