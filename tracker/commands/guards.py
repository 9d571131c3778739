"""What has to be so before the clock may move."""

from tracker.commands.call import Call
from tracker.rules.campaign import Question
from tracker.rules.errors import TrackerError

ANSWERS = {
    "check": "check, with rolled= for your own die",
    "encounter": "engage, ignore or reroll",
    "timer": "resume or stop",
    "light": "light, resume or stop",
    "dying": "deathsave, stabilize or heal",
}


def waiting(question: Question) -> str:
    return f"{question.text} Answer with {ANSWERS[question.kind]}."


def no_question(call: Call) -> None:
    if question := call.state.pending:
        call.draft.refuse(f"The clock has stopped. {waiting(question)}")
        call.draft.set(questions=(), step=None)


def out_of_fight(call: Call) -> None:
    no_question(call)
    if call.state.combat:
        raise TrackerError("A fight is under way: next moves its time, and end finishes it.")


def answered(call: Call) -> Question:
    """Take the pending question off the table."""
    question, *others = call.state.questions
    call.draft.set(questions=tuple(others))
    return question
