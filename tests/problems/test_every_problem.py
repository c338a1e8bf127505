"""What holds for each registered problem: its definition, its replies and its variants."""

import json
from collections import Counter

import numpy as np
import pytest

from axesbits.classroom import check, givens
from axesbits.classroom.fairness import classmate_share, sample_variants
from axesbits.classroom.questions import Function, Number, Why
from axesbits.words import say, speaking
from problem_fixtures import EVERY_PROBLEM, JUNK, LANGUAGES, PROBLEMS, computed_questions


def test_names_are_unique_across_problems():
    names = Counter(q.name for problem in PROBLEMS for part in problem.parts for q in part.questions)
    assert [name for name, count in names.items() if count > 1] == []
    assert all(name.isidentifier() and "our_" not in name[:4] for name in names)


@EVERY_PROBLEM
def test_the_definition_is_complete(problem):
    assert [part.letter for part in problem.parts] == list("abcde"[: len(problem.parts)])
    assert problem.marks == pytest.approx(10)
    assert problem.variant().parameters == problem.textbook
    assert any(isinstance(question, Number) for question in problem.questions.values())
    for part in problem.parts:
        assert any(isinstance(question, Function) for question in part.questions), part.letter


@EVERY_PROBLEM
@LANGUAGES
def test_every_question_has_its_words(problem, language):
    with speaking(language):
        assert problem.title
        for name, question in problem.questions.items():
            assert problem.label(name)
            assert all(say(hint) for hint, _ in problem.variant().expected(name).wrong)
            if isinstance(question, Why):
                assert say(f"problem{problem.number}.model.{name}")
                assert not question.marks


@EVERY_PROBLEM
def test_the_lesson_holds_in_the_textbook(problem):
    assert problem.lesson_holds(problem.variant().facts)
    assert list(problem.variant().clashes()) == []


@EVERY_PROBLEM
def test_each_wrong_turn_gets_its_hint(problem):
    textbook, data, hints = problem.variant(), givens(problem.number), 0
    for question in computed_questions(problem):
        for hint, make in question.wrong_turns:
            answer = make if isinstance(question, Function) else make(textbook.facts)
            verdict = check(data, namespace={question.name: answer}).verdicts[question.name]
            assert (verdict.status, verdict.key, verdict.marks) == ("wrong_turn", hint, 0), question.name
            hints += 1
    assert hints


@EVERY_PROBLEM
def test_sensible_rounding_passes(problem):
    textbook = problem.variant()
    for name, right in textbook.answer_key().items():
        question = problem.questions[name]
        if isinstance(question, Number) and question.tolerance:
            for typed in (f"{right:.3g}", f"{right:.4g}", f"{right:,.3f}", f"{right:.4f}".replace(".", ",")):
                assert textbook.judge(name, typed).status == "right", (name, typed)


@EVERY_PROBLEM
def test_junk_earns_nothing_and_raises_nothing(problem):
    textbook = problem.variant()
    for question in computed_questions(problem):
        for junk in JUNK:
            for value in (junk, lambda *arguments, junk=junk: junk):
                sent = json.dumps(textbook.collect(question.name, {question.name: value}), allow_nan=False)
                for verdict in (textbook.judge(question.name, each) for each in (json.loads(sent), value)):
                    assert verdict.status != "right" and verdict.marks == 0 and verdict.reply


@EVERY_PROBLEM
def test_200_variants_keep_the_lesson_and_defeat_copying(problem):
    variants = sample_variants(problem, 200)
    textbook_key = problem.variant().answer_key()
    assert len({json.dumps(variant.parameters) for variant in variants}) >= 195
    for variant in variants:
        assert problem.lesson_holds(variant.facts)
        own = sum(variant.judge(name, answer).marks for name, answer in variant.answer_key().items())
        assert own == pytest.approx(sum(problem.questions[name].marks for name in textbook_key))
        assert sum(variant.judge(name, answer).marks for name, answer in textbook_key.items()) == 0
    assert classmate_share(variants) < 0.05


@EVERY_PROBLEM
def test_a_variant_can_be_made_again(problem):
    first, second = (problem.vary(np.random.default_rng(7)) for _ in range(2))
    assert first.parameters == second.parameters
    assert problem.variant(json.loads(json.dumps(first.parameters))).answer_key() == first.answer_key()
