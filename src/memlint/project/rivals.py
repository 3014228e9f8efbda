"""Tools that do the same job, so that a project as a rule has one of them."""

import re
from functools import cache
from typing import NamedTuple

PACKAGE_MANAGER, TEST_RUNNER, FRAMEWORK = "package manager", "test runner", "framework"
# Projects do run two linters or two frameworks side by side, but hardly two of these.
EXCLUSIVE_JOBS = (PACKAGE_MANAGER, TEST_RUNNER, "browser test runner", "formatter", "date library", "database library")
# The subcommands with which a package manager changes what is installed, and runs a script.
INSTALLS, RUNS = ("install", "i", "ci", "add", "sync"), ("run", "test", "start")

# Each tool is its name in prose, and after `=` the names of its packages, if they differ.
_RIVALS = {
    "javascript": {
        PACKAGE_MANAGER: "npm pnpm yarn bun",
        TEST_RUNNER: "jest vitest mocha jasmine ava karma",
        "browser test runner": "cypress playwright=playwright,@playwright/test webdriverio nightwatch testcafe",
        "linter": "eslint tslint biome=@biomejs/biome oxlint",
        "formatter": "prettier biome=@biomejs/biome dprint oxfmt",
        FRAMEWORK: "react vue svelte preact angular=@angular/core solidjs=solid-js qwik=@builder.io/qwik",
        "server framework": "express fastify koa hono hapi=@hapi/hapi",
        "bundler": "webpack vite parcel rspack=@rspack/core",
        "database library": "prisma=prisma,@prisma/client drizzle=drizzle-orm typeorm sequelize",
        "date library": "moment dayjs date-fns luxon",
        "state library": "redux=redux,@reduxjs/toolkit zustand mobx jotai recoil vuex pinia",
    },
    "python": {
        PACKAGE_MANAGER: "pip poetry uv pipenv pdm",
        TEST_RUNNER: "pytest nose nose2 unittest",
        "linter": "flake8 pylint ruff pycodestyle",
        "formatter": "black ruff yapf autopep8",
        "import sorter": "isort ruff",
        "type checker": "mypy pyright=pyright,basedpyright pyrefly",
        "server framework": "django flask fastapi sanic litestar",
    },
    "go": {
        "server framework": "gin=gin-gonic/gin echo=labstack/echo fiber=gofiber/fiber chi=go-chi/chi",
        "database library": "gorm=gorm.io/gorm ent=entgo.io/ent xorm=xorm.io/xorm",
        "logger": "logrus=sirupsen/logrus zap=go.uber.org/zap zerolog=rs/zerolog",
    },
    "rust": {
        "server framework": "actix-web axum rocket warp",
        "database library": "diesel sea-orm",
        "async runtime": "tokio async-std smol",
    },
    "java": {
        PACKAGE_MANAGER: "maven gradle",
        TEST_RUNNER: "junit=junit,junit-jupiter testng",
        "server framework": "quarkus=io.quarkus micronaut=io.micronaut dropwizard=io.dropwizard",
    },
    "ruby": {
        TEST_RUNNER: "rspec=rspec,rspec-rails minitest",
        "linter": "rubocop standardrb=standard",
        "server framework": "rails sinatra hanami",
        "job queue": "sidekiq resque solid_queue good_job delayed_job",
    },
}
# They come with the language or its usual framework, so no manifest shows that they are gone.
BUILT_IN = frozenset("pip unittest minitest junit".split())
COMMANDS = {"mvn": "maven", "mvnw": "maven", "gradlew": "gradle", "pip3": "pip", "nosetests": "nose"}
_SYNONYMS = (("postgres", "postgresql"), ("mongo", "mongodb"), ("tailwind", "tailwindcss"), ("k8s", "kubernetes"))
# Services, formats and languages have many uses, so giving one up for one purpose says nothing of the others.
MANY_PURPOSED = frozenset(
    """redis postgres postgresql mysql sqlite mongodb dynamodb elasticsearch kafka rabbitmq memcached s3 json yaml toml
    xml csv python javascript typescript bash rust java docker rest graphql grpc http node""".split()
)
# Names of tools that are everyday words too.
EVERYDAY = frozenset(
    """black moment requests express react solid angular parcel karma jasmine ava nose echo fiber chi gin ent zap rocket
    warp diesel flask recoil drizzle make just next request click rest standard dep glide node lint rome ant grunt gulp
    chalk commander prettier biome poetry rails""".split()
)
# Elsewhere "npm" is the registry.
_NPM_AS_TOOL = (
    r"(?<![a-z])npm[`*]* (?:install|i|ci|add|run|test|start|exec|for|is)\b"
    r"|(?:\b(?:use|using|with|via|not|never|no|or|of|is|manager)|[:：|(用])[\s`*]{0,6}npm\b"
)
_OTHERS = """requests httpx aiohttp axios lodash underscore jquery argparse click typer celery conda tox nox
    setuptools gulp grunt babel rollup esbuild lerna turborepo enzyme tailwind sass styled-components bootstrap
    jenkins heroku terraform pydantic sqlalchemy loguru structlog golint gofmt gofumpt log4j logback
    winston pino bunyan knex mongoose storybook puppeteer selenium husky lefthook nx tsup ts-node nodemon yup joi zod
    formik swr pandas polars gunicorn uvicorn fastjson gson jackson mybatis hibernate circleci travis"""


class Job(NamedTuple):
    ecosystem: str
    name: str
    # Each tool, with the names of its packages.
    tools: dict[str, list[str]]


@cache
def jobs_by_tool() -> dict[str, list[Job]]:
    found: dict[str, list[Job]] = {}
    for ecosystem, jobs in _RIVALS.items():
        for name, tools in jobs.items():
            entries = [entry.partition("=") for entry in tools.split()]
            job = Job(ecosystem, name, {tool: (packages or tool).split(",") for tool, _, packages in entries})
            for tool in job.tools:
                found.setdefault(tool, []).append(job)
    return found


@cache
def known_tools() -> frozenset[str]:
    return frozenset([*jobs_by_tool(), *_OTHERS.split(), *MANY_PURPOSED])


def tools_in(text: str, words: frozenset[str]) -> list[str]:
    """The tools with rivals that a text names. `words` are its runs of letters and digits, in lower case."""
    names = [*words.intersection(jobs_by_tool()), *words.intersection(COMMANDS)]
    names += [name for name, first in _compounds() if first in words and name in text.lower()]
    names = [name for name in names if name != "npm" or re.search(_NPM_AS_TOOL, text.lower())]
    return sorted({COMMANDS.get(name, name) for name in names if name not in EVERYDAY or _is_set_off(name, text)})


@cache
def _compounds() -> list[tuple[str, str]]:
    return [(name, name.replace("_", "-").partition("-")[0]) for name in jobs_by_tool() if not name.isalnum()]


def _is_set_off(word: str, text: str) -> bool:
    """Whether an everyday word stands anywhere as a name would."""
    leads = ("`", "\n", ": ", "se ", "with ", "run ", "npx ", "-m ", "import ")
    return not text.isascii() or word.title() in text or any(lead + word in text for lead in leads)


def contested(tools: set[str]) -> set[str]:
    """Those of the tools that have a rival among them for a job that only one can do."""
    jobs = [job for tool in tools for job in jobs_by_tool()[tool] if job.name in EXCLUSIVE_JOBS]
    return {tool for job in jobs if len(rivals := tools & job.tools.keys()) > 1 for tool in rivals}


def is_manager(name: str) -> bool:
    return any(job.name == PACKAGE_MANAGER for job in jobs_by_tool().get(COMMANDS.get(name, name), ()))


def spellings(tool: str) -> list[str]:
    """The name, its synonyms and its commands."""
    synonyms = [name for names in _SYNONYMS if tool in names for name in names]
    library = [tool.removesuffix(".js")] if tool.removesuffix(".js") in known_tools() else []
    commands = [command for command, meant in COMMANDS.items() if meant == tool]
    return list(dict.fromkeys([tool, *synonyms, *library, *commands]))


def displaced_by(tool: str) -> list[str]:
    """A project has one package manager and one test runner, so a switch to one retires the others."""
    jobs = [job for job in jobs_by_tool().get(tool, ()) if job.name in (PACKAGE_MANAGER, TEST_RUNNER)]
    return [rival for job in jobs for rival in job.tools if rival not in (tool, "unittest", "bun")]
