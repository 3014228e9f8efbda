"""English cue words and Western punctuation, in lower case and separated by `|`. The longest phrase that fits wins."""

from memlint.text import cue_roles as role

ENGLISH = {
    role.STOP: ".|!|?|;",
    role.PAUSE: ",|but|then",
    role.OPENER: "(|[",
    role.CLOSER: ")|]",
    role.LABEL_END: ":|-|--|—|–|=",
    role.STRIKE: "~~|<del>|</del>|<s>|</s>",
    role.FILLER: """the|a|an|our|its|their|your|all|any|every|each|both|we|we've|we're|i|you|it|it's|they|this
        |these|that|which|has|have|had|also|officially|fully|completely|entirely|finally|already|just|recently
        |since been|being|here|there|please|are considered|marked|marked as|out|over|back|now|only|always|use of
        |support for|team|decided to|been|permanently|everything|everywhere|got|ever|currently|those|following
        |below|actually|under any circumstances|what|directly|known as""",
    role.BE: "is|are|was|were|been|it's|we're|got|be",
    role.PAST: "was|were|been|had|got|used|did|ran|used to",
    role.AND: "and|+|&|/|plus|nor",
    role.OR: "or|either",
    role.OF: "of|'s",
    role.LINKER: """as|at|before|after|into|onto|through|via|under|per|about|without|during|across|last|today|as of
        |directly|first|instead|again|exclusively|whenever|when|where|while""",
    role.REASON: "because|since|so|due to|so that|as it|as they",
    role.FROM: "from",
    role.TO: "to|into|onto|over to|back to",
    role.BY: "by|with|for",
    role.FOR: "for|as",
    role.IN: "in|on|inside|within|under",
    role.ARROW: "->|-->|=>|→|⇒",
    role.KIND: """library|lib|libraries|package|module|helper|helpers|function|method|class|folder|directory|dir
        |file|script|client|api|apis|endpoint|endpoints|command|cli|tool|framework|orm|dependency|sdk|service
        |component|hook|wrapper|crate|gem|plugin|variable|env var|environment variable|target|task|branch|table
        |decorator|macro|utility|runner|formatter|linter|server|cluster|routes|route|pipeline|middleware|queue
        |database|support|files|folders|directories|commands|scripts|paths|path|modules|functions|classes|tools
        |types|type|names|patterns|pattern|things|items|components|variables|flags|targets|tasks|features|code|ones
        |calls|skill|skills|layout|structure|approach|way|usage|practices|actions|docs|name""",
    role.MEMBER: "field|fields|column|option|parameter|param|property|prop|argument|key|flag|attribute|value|setting",
    role.WHOLE: "project|repo|repository|codebase|monorepo|stack|toolchain|workspace|dependencies|ci",
    role.GONE: """deprecated|retired|obsolete|obsoleted|sunset|superseded|abandoned|discontinued|phased out
        |decommissioned|ditched|end of life|eol|withdrawn|shut down|no longer used|no longer in use
        |no longer supported|no longer maintained|no longer allowed|no longer exists|no longer exist
        |no longer recommended|no longer available|no longer part|not used anymore|no longer be used|is legacy
        |no longer needed|no longer present|no longer works|no longer required|is gone|are gone""",
    role.CUT: "removed|dropped|deleted|gone|killed|uninstalled|eliminated|banned|outdated|went away|now-deleted",
    role.QUIT: """no longer use|no longer uses|no longer using|no longer support|no longer supports
        |no longer depend on|no longer depends on|no longer rely on|no longer on|stopped using|stop using
        |quit using|moved off|migrated off|moved away from|migrated away from|switched away from|got rid of
        |gave up on|no more|deprecating|dropping|retiring|decided to drop|decided to retire|decided to remove
        |decided to deprecate|no longer have|no longer has|no longer need|stop calling|stop running|stop importing""",
    role.REPLACE: """replaced|replaces|replace|replacing|swapped|swap|supersedes|superseded|succeeded by
        |took over from|takes over from""",
    role.MOVE: """moved|switched|migrated|changed|renamed|ported|upgraded|transitioned|went|converted|rewrote
        |rewritten|reverted|rolled back|cut over|relocated|switch|migrate|move|switching|migration|shifted
        |consolidated|extracted|rename|renames|renaming|moves|moving""",
    role.BECOME: "became|is now called|now lives in|merged into|folded into|split into",
    role.FAVOUR: "in favour of|in favor of",
    role.INSTEAD: "instead of|rather than|in place of|over|not",
    role.FORMERLY: """formerly|previously|used to use|originally|used to be|was|used to|used to live|used to have
        |was in|were in|were once in|lived in""",
    role.NOW: "now|from now on|going forward",
    role.ANY_MORE: "anymore|any more|any longer|no longer",
    role.DISCARD: "deprecate|drop|retire|remove|abandon|ban|phase out",
    role.BACK: "back|back to|again|reinstated|restored|reverted|rolled back|brought back|back on",
    role.USE: """use|uses|using|used|with|via|through|run|runs|import|imports|install|call|prefer|adopt|adopted
        |chose|choose|chosen|picked|selected|standardised on|standardized on|settled on|stick to|stick with|rely on
        |keep|reinstated|restored|brought back|powered by|built on|based on|managed by|handled by|back on""",
    role.MUST: """always|must|should|shall|only|make sure to|be sure to|do|don't forget to|do not forget to
        |never forget to|never skip|don't skip|do not skip""",
    role.NOT: """not|never|no|don't|dont|do not|doesn't|didn't|won't|can't|cannot|shouldn't|mustn't|isn't|aren't
        |wasn't|haven't|hasn't|must not|should not|must never|should never|avoid|avoids|avoiding|without|neither
        |nor|no longer|instead of|rather than|in place of|refrain from|stay away from|steer clear of|nothing|none
        |nobody|there is no|there are no|shall not|may not|no need to|under no circumstances|instead of using
        |don'ts|not to|there is no need to|no need for|keep away from""",
    role.BAD: """bad|wrong|incorrect|forbidden|prohibited|banned|disallowed|discouraged|unsupported|anti-pattern
        |anti-patterns|antipatterns|don'ts|mistake|mistakes|off limits|off-limits|not allowed|reject|rejects|blocks
        |blocked|bans|broken|breaks|❌|✗|🚫|⛔|not permitted|not supported|not recommended|not used|never used
        |be avoided|to avoid|pitfalls|does not work|doesn't work|no longer works|×|denied|unsafe""",
    role.GOOD: "good|correct|right|preferred|recommended|after|new|✅|✓|✔|👍",
    role.OLD: """legacy|old|older|former|formerly|previous|previously|originally|used to|historical|historically
        |leftover|leftovers|remaining|unmigrated|migrating|porting|out of date|backward compatibility
        |backwards compatibility|compatibility|archive|in the past|migration notes|migration guide|migration status
        |migration plan|upgrade guide|ago""",
    role.UNDO: """migrate|migrated|port|ported|convert|converting|converted|rewrite|rewriting|rewritten|translate
        |translating|remove|removing|delete|deleting|uninstall|search for|clean up|drop|ignore|fail|fails""",
    role.USERS: "users|consumers|customers|downstream",
    role.EXCEPT: """still|except|exception|exceptions|exempt|unless|for now|remains|remain|stay|stays|stay on
        |continues to|continue to|fallback|fall back|falls back|not yet|are left|is left|grandfathered|only for
        |only in|only when|only if|kept""",
    role.MAYBE: """may|might|could|would|will|we'll|maybe|perhaps|consider|considering|plan to|plans to|planning
        |going to|want to|intend to|evaluate|evaluated|evaluating|exploring|thinking|eventually|someday|can|try
        |trying|tried|optional|optionally|alternatively|discussed|considered|we should""",
    role.IF: "if|when|whose|once|whenever|whether|in case",
    role.UNDECIDED: """proposed|proposal|proposals|draft|rfc|idea|ideas|todo|tbd|planned|roadmap|future|undecided
        |pending|rejected|declined|postponed|deferred|cancelled|canceled|under discussion|under consideration
        |open question|open questions|alternatives|alternative|next year|in progress|backlog|decided against
        |on hold|not yet|to be created|to be added|to be written|to be implemented|upcoming|coming soon|future work
        |next steps|suggested|not implemented|is empty|are empty|options considered|considered options|not chosen
        |not adopted|pros and cons|reserved for""",
    role.EXAMPLE: "e.g|eg|for example|for instance|such as|example|examples|sample|etc|imagine|suppose",
    role.LIKE: """like|unlike|than|vs|versus|similar|compatible|equivalent|same as|compared|mirrors|replacement
        |successor|alias|becomes|maps to|matching|just like|just as""",
    role.OVERRIDE: "override|overrides|overriding|takes precedence|take precedence|takes priority|regardless of",
    role.NAMESAKE: "registry|package|packages|scripts|script|account|token|org|scope|downloads|ecosystem|style",
    role.LOG: """decisions|decision|decided|adr|adrs|history|changelog|change log|recent changes|migration log
        |migration notes|migration history|release notes""",
    role.NEW: "new|replacement|successor|now|current|after|to|use|instead|use instead",
    role.DONE: "done|fixed|resolved|completed|finished|shipped|merged",
    role.STATUS: "status|state",
    role.UNTIL: """until|till|valid through|valid to|expires|expire|expiry|expiration|expiry date|expiration date
        |expiring|remove after|remove by|delete after|remove this after|remove this by|delete this after|end date
        |no later than""",
    role.THROUGH: "through|before|ends|ending|up to|deadline",
    role.TEMPORARY: "temporary|temporarily|for now|freeze|frozen|paused|workaround|interim|valid|effective",
    role.AREA: """frontend|front-end|backend|server|client|mobile|desktop|web|docs|website|ios|android|e2e
        |end-to-end|integration|browser|python|javascript|typescript|go|rust|java|ruby|kotlin|swift|dart|yaml|json
        |toml|markdown|shell|bash|sql|css|html|makefile|makefiles|lua|php|c|c++|c#|jsx|docker|production|windows
        |macos|linux""",
    role.PART: """frontend|front-end|backend|mobile|desktop|website|ios|android|production|prod|staging|local
        |locally|ci""",
    role.NEUTRAL: """install|installing|add|adding|manage|managing|management|manager|package|packages|dependency
        |deps|dependencies|source|file|files|code|write|written|writing|test|tests|testing|unit|runner|framework
        |format|formatting|formatted|formatter|lint|linting|linter|style|scripts|commands|strings|string|statements
        |end|new|important|note|rule|limit|max|maximum|most|keep|wrap|characters|chars|columns|length|width|level
        |required|requires|require|version|runtime|language|minimum|least|target|tool|tooling|build|run|set|be
        |operations|size""",
    role.ABSENT: """there is no|there are no|has no|have no|does not exist|doesn't exist|do not exist|don't exist
        |not present|absent|no such|non-existent""",
    role.SEE: """see|read|defined in|defined at|declared in|implemented in|lives in|live in|located in|located at
        |found in|refer to|documented in|described in|configured in|handled in|handled by|consult|registered in
        |follow|check|open|is in|are in""",
    role.EDIT: """edit|editing|modify|modifying|change|changing|touch|update|updating|hand-edit|delete|remove|skip
        |skipping|bypass|forget|forgetting|break|overwrite|rename|move|ignore""",
    role.MAKE: """create|creates|created|creating|recreate|generate|generates|generated|auto-generated|write|writes
        |written|save|saves|saved|output|outputs|produce|produces|produced|emit|emits|scaffold|scaffolded|new|add|adds
        |adding|put|copy|copies|copied|extract|download|downloads|downloaded|append|appends|go in|goes in
        |belong in|belongs in|store in""",
    role.FOREIGN: """upstream|in the container|on the server|home directory|target project|generated project
        |another project|other projects|that project|your project|user's project|downstream|consumer project
        |consumer's""",
    role.REPOSITORY: "repo|repos|repository|repositories",
    role.OURS: "the|this|our|current|entire|full|git|github|local|main|same|whole|source|public|a|of|in|per",
    role.LOCAL: """not committed|not tracked|untracked|gitignored|git-ignored|not checked in|never committed
        |local only|local-only|uncommitted|at runtime|at run time""",
    role.OPTIONAL: """if present|when present|if it exists|if they exist|if exists|if one exists|if missing
        |when it exists|if it is missing|if it doesn't exist|if it does not exist|if the file exists|if absent
        |if found|may not exist|may be missing|may be absent|if available|or similar|or equivalent|optional
        |if configured|if installed|if applicable|when available|if it already exists|if they already exist
        |if already present""",
    role.EXISTS: "exists|exist|is present|is missing",
    role.NAMING: """naming|named|name them|name it|name files|name tests|camelcase|pascalcase|snake_case|kebab-case
        |upper_snake_case|uppercase|lowercase|prefix|suffix|prefixed|suffixed|descriptive names|filename|file name
        |file names""",
    role.THESE: "these|those|following|below",
    role.CHANGELOG: """history|changelog|change log|recent changes|recent updates|release notes|migration log
        |migration notes|migration history|version history|revision history|what's new|session log|work log
        |breaking changes|session""",
    role.BEFORE: "before|from|was",
    role.ACT: """running|calling|execute|invoke|importing|depend on|reach for|introduce|reintroduce|reference
        |commit|import from|is used to|are used to|be used to|try to|attempt to|bother with|called|invoked|work
        |available|needed""",
    role.ALLOWED: "allowed|permitted|may|can|safe|required|do's|dos",
    role.DATING: """since|as of|verified|tested|observed|confirmed|reproduced|measured|introduced|added in|fixed in
        |new in|available in|starting with|starting in|prior to|older than|earlier than|newer than""",
    role.PREFER: "prefer|prefers|favor|favour|choose",
    role.DELETE: "delete|remove",
    role.FUTURE: "will|would|could|might|plan to|plans to",
    role.SUCH_AS: "like|as in",
    role.SUPPOSE: "imagine|suppose",
    role.WEAK: """legacy|without|optional|upstream|downstream|at runtime|at run time|pitfalls|mistake|mistakes
        |blocks|blocked|reject|rejects|breaks|broken|denied|unsafe|compatibility|backward compatibility
        |backwards compatibility|remaining|older|archive|migrating|porting|draft|pending|alternative|alternatives
        |idea|ideas|proposals|rfc|suggested|next steps|filename|file name|file names|neither|nothing|none|nobody
        |swap|switch|is empty|are empty|session""",
    role.UNLESS: "before|until|unless|when|if",
    role.ADDED: "added|created|implemented",
}
