"""The parts that a cue word can play. Each language has a table from these to its words."""

# What the reader of a text assigns itself.
CODE_WORD, NAME, WORD, NUMBER, DATE = "code", "name", "word", "number", "date"

# Grammar.
STOP, PAUSE, OPENER, CLOSER, LABEL_END, STRIKE = "stop", "pause", "opener", "closer", "label end", "strike"
FILLER, BE, PAST, AND, OR, OF, LINKER, REASON = "filler", "be", "past", "and", "or", "of", "linker", "reason"
FROM, TO, BY, FOR, IN, ARROW = "from", "to", "by", "for", "in", "arrow"
# Nouns that say what sort of thing a name is: a thing of its own, a member of something else, or the whole project.
KIND, MEMBER, WHOLE = "kind", "member", "whole"

# Retiring. GONE needs no support; CUT is also said of everyday edits. QUIT comes before its object only.
GONE, CUT, QUIT, REPLACE, MOVE, BECOME = "gone", "cut", "quit", "replace", "move", "become"
FAVOUR, INSTEAD, FORMERLY, NOW, ANY_MORE, BACK = "favour", "instead", "formerly", "now", "any more", "back"
# Said of everyday work too, so it retires only in a log: "drop X".
DISCARD = "discard"

# Stance.
USE, MUST, NOT, BAD, GOOD, OLD, EXCEPT = "use", "must", "not", "bad", "good", "old", "except"
ALLOWED = "allowed"
MAYBE, IF, UNDECIDED, EXAMPLE, LIKE, OVERRIDE = "maybe", "if", "undecided", "example", "like", "override"
# A verb that gets rid of its object, and those who use the project from outside.
UNDO, USERS = "undo", "users"
# A noun after a tool's name that makes it something else, as in "npm registry".
NAMESAKE = "namesake"

# Whether a thing is there. One SEEs or EDITs what is there, and MAKEs what is not there yet.
SEE, EDIT, MAKE, EXISTS, ABSENT, OPTIONAL = "see", "edit", "make", "exists", "absent", "optional"
# Any other verb whose object is a name: "call", "commit".
ACT = "act"
# DELETE is an order to remove, FUTURE makes a verb tell of what may come, and PREFER makes a ban of "over".
DELETE, FUTURE, PREFER = "delete", "future", "prefer"
# Beside EXAMPLE: SUCH_AS gives one only right before a name, and SUPPOSE makes one up.
SUCH_AS, SUPPOSE = "such as", "suppose"
# Opens a clause that an earlier negation does not reach: "never push before X passes".
UNLESS = "unless"
# A cue with other everyday meanings. It never makes a stance plain.
WEAK = "weak"
# Where it is: in another project, or only on one machine. OURS before REPOSITORY leaves it this one.
FOREIGN, LOCAL, REPOSITORY, OURS = "foreign", "local", "repository", "ours"
# A style of names, a word that stands for the list below, a log of past changes, and the old side of a comparison.
NAMING, THESE, CHANGELOG, BEFORE = "naming", "these", "changelog", "before"
# Opens an entry of such a log.
ADDED = "added"

# Headings, columns and the state of a task.
LOG, NEW, STATUS, DONE = "log", "new", "status", "done"

# End dates. UNTIL and THROUGH come before the date, and BY_THEN after it.
UNTIL, THROUGH, BY_THEN, TEMPORARY = "until", "through", "by then", "temporary"

# Ties a version to a fact, as in "since 3.9" or "tested on 3.9".
DATING = "dating"

# Choices. An AREA narrows a choice to a part of the project; a NEUTRAL word does not.
AREA, NEUTRAL = "area", "neutral"
# An area that has its own tools.
PART = "part"
