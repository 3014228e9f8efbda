"""Each frame is tried with passwords that people choose, and with stand-ins that must stay silent."""

import pytest

from memlint.secrets import find_secrets

CHOSEN = tuple(
    "".join(parts)
    for parts in (
        ("Otter", "kqz", "!", "4831"),
        ("Juniper", "vex", "-", "0972"),
        ("Basalt", "rum", "_", "5520"),
        ("q7Rk", "2mXv", "9Lp"),
        ("Lw", "@", "2291", "#hz"),
    )
)
STAND_INS = (
    "$DB_PASSWORD",
    "${PASSWORD}",
    "{{password}}",
    "<password>",
    "YOUR_PASSWORD",
    "your-password-1",
    "changeme",
    "postgres",
    "admin123",
    "Admin@123",
    "Test1234!",
    "P@ssw0rd!",
    "SecurePass123!",
    "********",
    "xxxxxxxx",
    "123456",
    "p4ssw0rd",
)
FRAMES = (
    "redis://:@@@cache.corp.internal:6379/0",
    "git clone https://deploy:@@@git.corp.internal/shop.git",
    "mongodb+srv://app:@@@cluster0.mongodb.net/shop",
    "jdbc:mysql://db.corp.internal/shop?user=app&password=@@&ssl=true",
    "dsn: app:@@@tcp(db.corp.internal:3306)/shop",
    "Sign in as ops / @@ to see the dashboard.",
    "Server=db;User Id=sa;Password=@@;Encrypt=true",
    "`mysqldump -h db -uroot -p@@ shop`",
    "mysql -h db \\\n  -p'@@' shop",
    "sshpass -p @@ ssh -p 2222 deploy@web",
    "curl -u deploy:@@ https://ci.corp.internal",
    "curl --user 'deploy:@@' https://ci.corp.internal",
    "redis-cli -h cache -a @@ ping",
    "docker login -u ci -p @@ registry.corp.internal",
    "echo '@@' | docker login -u ci --password-stdin",
    "echo @@ | sudo -S systemctl restart shop",
    "isql PROD app @@",
    "mongosh -u app -p @@",
    'sqlcmd -S db -U sa -P "@@"',
    "tool sync --password @@ --all",
    "tool sync --db-password=@@",
    "PGPASSWORD=@@ psql -h db",
    "SMTP_PASS=@@",
    "MYSQL_PWD='@@'",
    "DB_PASSWORD_PROD=@@",
    "spring.datasource.password=@@",
    '{"user": "app", "password": "@@"}',
    "  adminPassword: @@",
    "'password' => '@@',",
    'os.getenv("DB_PASSWORD", "@@")',
    "<password>@@</password>",
    "- name: DB_PASSWORD\n  value: @@",
    "CREATE USER app WITH PASSWORD '@@';",
    "CREATE USER app IDENTIFIED BY '@@';",
    "requirepass @@",
    "keytool -list -storepass @@",
    "The password is currently set to @@.",
    "- **Password:** @@",
    "- Password: **@@**",
    "- Password (staging): `@@`",
    "- `DB_PASSWORD`: `@@`",
    "Root password:\n\n```\n@@\n```",
    "The password for the staging database is @@.",
    "The passphrase is `@@`, so keep it safe.",
    "We changed the password to @@ on Monday.",
    "Log in as ops with password `@@`.",
    "Use `@@` as the admin password.",
    "user: ops, pass: @@",
    "- Login: ops@corp.internal / @@",
    "- Credentials: `ops` / `@@`",
    "- Credentials: `ops:@@`",
    "Username/password: ops/@@",
    "| Database password | @@ | rotated yearly |",
    "| `DB_PASSWORD` | Main database | `@@` |",
    "| Host | User | Password |\n|---|---|---|\n| db | app | `@@` |",
    "| 环境 | 密码 |\n| :-- | :-- |\n| 生产 | @@ |",
    "数据库密码是@@，请勿外传。",
    "服务器密码为 `@@`。",
    "密码已改为 @@",
    "- **登录口令**：@@",
    "账号 ops 密码 @@",
    "账号/密码：ops / @@",
    "管理员账号：ops/@@",
    "密碼：「@@」",
    "`sqlplus billing/@@@ora1.corp.internal:1521/PROD`",
    "sqlplus -S billing/@@@//ora1.corp.internal/PROD",
    "expdp system/@@ directory=dumps",
    "jdbc:oracle:thin:app/@@@ora1.corp.internal:1521:shop",
    "db2 connect to shop user app using @@",
    "conn billing/@@@PROD",
    "redis-cli -h cache.corp.internal AUTH @@",
    'db.auth("app", "@@")',
    "db.corp.internal:5432:shop:app:@@",
    "echo 'ops:@@' | sudo chpasswd",
    "openssl pkcs12 -in shop.p12 -passin pass:@@",
    "unzip -P @@ dump.zip",
    "<td>Password</td><td><code>@@</code></td>",
    "Password for the shop (do not share):\n`@@`",
    "cqlsh db.corp.internal -u app -p @@",
    "isql -S db -U sa -P @@",
    "influx -username app -password '@@'",
    "smbclient //files/shop -U ops%@@",
    "lftp -u ops,@@ files.corp.internal",
    "htpasswd -bc users ops @@",
    "ConvertTo-SecureString '@@' -AsPlainText -Force",
    "machine git.corp.internal login ops password @@",
    "- Production database password:\n  `@@`",
    "- Password (staging):\n  - @@\n- Next",
    "### Admin password\n\n`@@`\n",
    "The root password is\n@@.",
    "password: >-\n  @@\n",
    "数据库密码如下：\n\n> @@",
    '"args": ["--password","@@"]',
    '"args": [\n  "--db-password",\n  "@@"\n]',
    "邮箱授权码：@@",
)


def values(text: str) -> list[tuple[str, str]]:
    return [(secret.kind, text[secret.start : secret.end]) for secret in find_secrets(text)]


@pytest.mark.parametrize("frame", FRAMES)
def test_a_chosen_password_is_found_exactly(frame: str) -> None:
    assert [values(frame.replace("@@", value, 1)) for value in CHOSEN] == [[("password", value)] for value in CHOSEN]


@pytest.mark.parametrize("frame", FRAMES)
def test_a_stand_in_is_left_alone(frame: str) -> None:
    assert [value for value in STAND_INS if values(frame.replace("@@", value, 1))] == []


@pytest.mark.parametrize(
    "text",
    [
        "password: z.string().min(8)",
        "password = request.form2.value",
        "password: Option<Vec<u8>>",
        "password: DB_LOGIN_V2",
        "Password: argon2id",
        "The password is AES-256-GCM encrypted.",
        "The password is PBKDF2-hashed.",
        "The password is base64-encoded.",
        "Password: 1Password",
        "Password: 12-128 characters",
        "Password: 2026-03-01",
        "密码：BCrypt加密，长度8-20位",
        "密码为8-20位",
        "password: ~/.config/shop/login2.txt",
        "password: vault:kv/shop2#login",
        "password: ENC(G6N718UuyPE5bHyWKyuLQSm02auQPUtm)",
        "existingSecret: shop-db-creds-v2",
        "Password reset: SHOP-4821",
        "Passwords such as `Summer2019!` are rejected.",
        "All tests pass: Suite4821",
        "proxy_pass http://app1:8080;",
        "docker run -p 33061:3306 mysql:8",
        "mysql -h db -P 33061 -u root -p shop2031",
        "docker login && docker run -p 8081:8081 shop",
        "docker run -u 1000:2417 shop",
        "sshpass -e ssh -p 220417 deploy@web",
        "postgres://shop:shop2031@localhost/shop",
        "postgres://shop:shop2031@db:5432/shop",
        "https://registry.corp.internal:8443/@shop/ui",
        "| Field | Type |\n|---|---|\n| password | Binary60x |",
        "secret: arn:aws:secretsmanager:eu-west-1:1:secret:Shop-a8Kq2Z",
        "sqlplus app/app2031@localhost:1521/XE",
        "sqlplus / as sysdba",
        "docker run -p 127.0.0.1:5432:5432 postgres",
        "redis-cli replies NOAUTH Authentication2 required",
        "password: {{ .Values.password | b64enc | quote }}",
        "You need an account with Workers/D1/Vectorize access.",
        "Kd8s0aLq2ZxUgRfh0nznOKcI95UCzGgOuyweiT4e3Ew3jMHtmpzhK8ckyPW\nMFfi5I9EzXpiQ2wL\n",
        "Password:\n- Min8Chars and one digit",
        'fields = [\n  "password",\n  "Shop2Name9x"\n]',
        "SMTP 授权码：yourauthcodehere",
        "App password: xxxx xxxx xxxx xxxx",
        "App password: keep this safe place",
        "Gmail app password: abcd efgh ijkl mnop",
        "The mail password is straightforwardly rotated.",
        "API secret: `shop-api-creds-2024`",
        "Secret: `shop-billing-7083`",
    ],
)
def test_code_and_talk_about_passwords_are_left_alone(text: str) -> None:
    assert values(text) == []


@pytest.mark.parametrize("value", ["-".join(("plum", "anvil", "orbit", "lantern")), "8302" + "7741", "shop" + "2031"])
def test_a_plain_password_counts_where_nothing_else_can_stand(value: str) -> None:
    assert values(f"ftp://ops:{value}@files.corp.internal") == [("password", value)]


def test_offsets_survive_letters_whose_lower_case_is_longer() -> None:
    assert values(f"İİİ 🙂 PASSWORD={CHOSEN[0]}") == [("password", CHOSEN[0])]


@pytest.mark.parametrize("joint", ["'", '"', "|"])
@pytest.mark.parametrize("head", ["Ot", CHOSEN[0]])
@pytest.mark.parametrize("frame", ["password: @@", "密码：`@@`。", "sshpass -p @@ ssh web", "The password is @@."])
def test_a_password_goes_on_after_a_quote_or_a_bar(frame: str, head: str, joint: str) -> None:
    value = f"{head}{joint}wq_7392"
    assert values(frame.replace("@@", value)) == [("password", value)]


def test_only_an_escaped_bar_is_part_of_a_cell() -> None:
    value = CHOSEN[0] + r"\|wq"
    assert values(f"|Password|{value}|yearly|") == [("password", value)]


@pytest.mark.parametrize(
    "frame",
    [
        *("- QQ 邮箱 SMTP 授权码：@@", "授權碼是 `@@`。", "授权码：\n`@@`"),
        *("SMTP_PASS=@@", "App password: `@@`", "SMTP authorization code: @@"),
    ],
)
@pytest.mark.parametrize("value", ["vqzk" + "hutmbeadrwlo", "VQZK" + "HUTMBEADRWLO", "vqzk " + "hutm bead rwlo"])
def test_an_app_password_has_letters_alone(frame: str, value: str) -> None:
    assert [text for _, text in values(frame.replace("@@", value))] == [value]


@pytest.mark.parametrize("frame", ["- API secret: `@@`", "CRON_SECRET=@@"])
def test_a_secret_that_someone_made_up(frame: str) -> None:
    value = "-".join(("quay", "admin", "5092", "lamps"))
    assert values(frame.replace("@@", value)) == [("token", value)]


def test_an_app_password_in_a_table() -> None:
    value = "vqzk" + "hutmbeadrwlo"
    assert values(f"| 服务 | 授权码 |\n|--|--|\n| QQ | {value} |") == [("password", value)]
    assert values("| Field | Password |\n|--|--|\n| Rule | responsibilities |") == []


@pytest.mark.parametrize("quote", "\"'`")
def test_a_quote_inside_the_password_of_a_url(quote: str) -> None:
    value = f"{CHOSEN[2]}{quote}wq7392"
    assert values(f"postgres://app:{value}@db.corp.internal/shop") == [("password", value)]
    assert values('["http://web:8080","ops2@corp.internal"]') == []


def test_a_quoted_password_may_hold_spaces() -> None:
    value = f"{CHOSEN[0]} and more"
    assert values(f'DB_PASSWORD="{value}"') == [("password", value)]
    assert values('password: "Use 12 or more characters"') == []
