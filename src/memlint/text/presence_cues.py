"""Words that tell whether a named file or command is meant to be there now. `|` parts the phrases."""

from typing import NamedTuple


class PresenceCues(NamedTuple):
    # Anywhere in the sentence, or in what introduces it.
    gone: str
    planned: str
    local: str
    # Anywhere in the sentence: the name belongs to another project.
    foreign: str
    # Earlier in the statement, as the owner of what "its" comes before.
    project: str
    # Anywhere in the sentence, or opening the next.
    optional: str
    # Before the name, or a few words after it.
    hedge: str
    # Before the name, or in what introduces it.
    example: str
    # Before the name, in its clause.
    made: str
    # A few words before the name.
    refused: str
    # Right before the name.
    former: str
    present: str
    # Right after the name.
    made_after: str
    # In a heading, a table's header or the line that opens a list or code.
    hypothetical: str
    recipe: str
    pattern: str
    layout: str


ENGLISH = PresenceCues(
    gone="""removed|deleted|no longer|formerly|former|previously|used to be|used to live|renamed|moved|is gone|are gone|
    not exist|doesn't exist|don't exist|never existed|there is no|there's no|there are no|has no|have no|not present|
    absent|deprecated|retired|obsolete|superseded|replaced|replaces|dropped|merged into|folded into|extracted from|
    promoted from|ported from|migrated|originally|historical|not found|no such""",
    planned="""planned|future|not yet|yet to|to be created|to be added|to be written|will be|will live|will contain|
    will have|will hold|will go|tbd|proposed|upcoming|coming soon|eventually|is empty|are empty|currently empty""",
    local="""not committed|not tracked|untracked|gitignored|git ignored|gitignore|not checked in|never commit|
    not commit|don't commit|local only|uncommitted|if available|if any|if needed|if applicable|if configured|
    or similar|or equivalent|at runtime|at run time|runtime data|auto generated|auto created|upstream|
    in the container|on the server|home directory""",
    foreign="""another repo|other repo|separate repo|sibling repo|external repo|another project|other projects|
    target project|target repo|target repository|generated project|separate repository|another repository|
    sibling repositories|other repos|other repositories|own repo|own repository|that repo|that repository|
    that repo's|that project|consuming project""",
    project="repo|repository|project|library|upstream|fork|port of|reference implementation|dependency",
    optional="""if present|when present|if it exists|if they exist|if exists|if one exists|if missing|when it exists|
    if it is present|if it's present|if it is missing|if it's missing|if it doesn't exist|if it does not exist|
    if the file exists|if this file exists|if absent|if found|not be present|may be missing|may be absent|
    create it""",
    hedge="""was|were|would|could|might|may|once|later|consider|todo|exists|existence|as needed|when needed|optional|
    optionally|typically|usually|fallback|falls back|looks for|searches|user's|users'|their|your project|your app|
    consumer|consumers|consuming|downstream|host app|host project|branch|branches|prefix|suffix|
    dynamic|virtual""",
    example="""e g|eg|for example|for instance|such as|like|example :|examples :|ex :|say|naming|named|imagine|
    suppose|name tests|name files|name them|name it""",
    made="""create|creates|created|creating|generate|generates|generated|generating|write|writes|written|writing|
    save|saves|saved|output|outputs|produce|produces|emit|emits|scaffold|scaffolds|new|add|adds|adding|put|place|
    copy|copies|copied|move|moves|rename|extract|split|store in|store under|persist|persists|persisted|installs|
    installed|download|downloads|downloaded|export to|exported to|becomes|record|records|recorded|log to|logs to|
    builds|compiles|compiled|append|appends|go in|goes in|belong in|belongs in|drop into|drop in|paste|live under""",
    refused="no|not|never|don't|instead of|rather than|avoid|without|old|legacy|wrong|bad|delete|remove|if|unless",
    former="was|old|ex",
    present="""see|see :|read|defined in|defined at|declared in|implemented in|lives in|live in|located in|located at|
    is in|are in|found in|refer to|documented in|described in|configured in|handled in|handled by|consult|edit|update|
    modify|registered in|register in|logic in|follow""",
    made_after="""is generated|are generated|generated|is created|are created|created|gets created|is written|
    are written|new|create|is produced|output|is not|are not|isn't|aren't|does not|doesn't""",
    hypothetical="""example|examples|sample|recommended|suggested|target structure|target layout|
    target architecture|roadmap|proposal|bad|wrong|incorrect|anti pattern|anti patterns|forbidden|output|outputs|
    generated|generates|creates|old|changelog|recent changes|artifacts|typical|deliverables|not in|out of scope|
    non goals""",
    recipe="add|adding|new|create|creating|writing|step|template",
    pattern="convention|conventions|pattern|patterns",
    layout="structure|layout|key files|important files|directories|folders|organization|repository map|components",
)

CHINESE = PresenceCues(
    gone="""已删|删除了|被删|已移|移除|不再|不存在|没有|曾经|原先|原来|以前|此前|旧|废弃|弃用|重命名|改名|迁移到|迁移至|迁至|
    已迁|取代|替代|已合并""",
    planned="计划中|规划中|未来|将来|待建|待创建|待实现|待添加|待新增|待编写|待开发|待补|尚未|暂未|预留|将会|为空|空目录",
    local="""不提交|不要提交|禁止提交|不入库|忽略|未跟踪|如有|若有|自动生成|运行时生成|运行时数据|容器内|服务器上""",
    foreign="上游仓库|其他仓库|另一个仓库|外部仓库|独立仓库|目标项目|用户项目|其他项目|另一个项目",
    project="仓库",
    optional="如果存在|若存在|如存在|如果不存在|若不存在|如不存在",
    hedge="计划|规划|后续|可选|按需|必要时|通常|可能|运行时|分支|前缀|后缀",
    example="例如|比如|如 |示例 :|例子|举例|样例|类似|命名|假设|例 :",
    made="""创建|新建|新增|生成|写入|写到|编写|保存|输出|导出|添加|放到|放在|放入|复制|拷贝|拆分|抽取|下载|安装|记录到|建立|产出|
    落盘""",
    refused="不要|不得|禁止|避免|而非|而不是|不是|不用|不使用|不要使用|勿|删除|若|如果",
    former="原|原有|原有的|原始|无",
    present="见|见 :|参考|参阅|位于|定义在|实现在|阅读|查看|修改|编辑|入口",
    made_after="生成|新建|新增|会被创建",
    hypothetical="示例|推荐|建议|目标结构|目标架构|路线图|反例|产物|变更记录|更新日志|历史|规划|删除|清理",
    recipe="创建|新建|新增|添加|编写|步骤|模板",
    pattern="命名约定|命名规范|模式",
    layout="结构|目录|关键文件|核心文件|重要文件|模块",
)
