"""Effects, exhaustion and abilities."""

from tracker.model.effect import Effect
from tracker.model.events.health import (
    EffectCountedDown,
    EffectGiven,
    EffectResisted,
    EffectsEnded,
    EffectStays,
    ExhaustionChanged,
    FeatureDefined,
    FeaturesRestored,
    FeatureUsed,
    RechargeRolled,
)
from tracker.notation.text import listed
from tracker.rules.creatures import held
from tracker.views.narration.story import Story, narrates
from tracker.views.phrases.creatures import effect_details, effect_name, hp_summary

_RETURNS = {
    "short": "back after a Short Rest",
    "long": "back after a Long Rest",
    "extended": "back after an Extended Rest",
    "dawn": "back at dawn",
    "turn": "back each turn",
    "never": "not regained",
}


@narrates
def _(story: Story, event: EffectGiven) -> None:
    effect, news = event.effect, story.news(event)
    details = effect_details(story.state, effect, story.now)
    name = effect_name(story.state, effect)
    text = f"{name} ({details})." if details else f"{name}."
    if event.after.max_hp != event.before.max_hp:
        text += f" Now {hp_summary(event.after)}."
    story.tell_of(event.after, text + news, not effect.secret and f"{effect.name}.{news}")


@narrates
def _(story: Story, event: EffectResisted) -> None:
    story.tell_of(event.creature, f"immune to being {event.name}.", False)


@narrates
def _(story: Story, event: EffectsEnded) -> None:
    creature, why = event.after, " with the concentration" if event.with_concentration else ""
    if not event.before.dead:
        for effect in event.effects:
            definition = held.definition_for(story.state.rules, effect)
            if definition and definition.kind == "trait" and definition.counter:
                continue  # It only kept count for another effect.
            name = effect_name(story.state, effect) if effect.spell else effect.name
            story.tell_of(
                creature, f"{name} ends{why}.", not effect.secret and f"{effect.name} ends."
            )
    if creature.max_hp != event.before.max_hp:
        story.tell_of(creature, f"now {hp_summary(creature)}.{story.news(event)}")


@narrates
def _(story: Story, event: EffectCountedDown) -> None:
    effect, creature = event.effect, event.creature
    text = f"{effect.name} ({effect_details(story.state, effect, story.now)})."
    # Its details may hold a DC, or the name of a hidden source.
    left = effect_details(story.state, Effect(effect.name, effect.duration), story.now)
    story.tell_of(creature, text, creature.pc and not effect.secret and f"{effect.name} ({left}).")


@narrates
def _(story: Story, event: EffectStays) -> None:
    story.tell_of(event.creature, f"still {event.name}.", False)


@narrates
def _(story: Story, event: ExhaustionChanged) -> None:
    before, after = event.before, event.after
    text = f"exhaustion {before.health.exhaustion} → {after.health.exhaustion}."
    story.tell_change(
        event, f"{text} Now {hp_summary(after)}." if after.max_hp != before.max_hp else text
    )


@narrates
def _(story: Story, event: FeatureDefined) -> None:
    feature = event.feature
    text = f"{feature.name} {feature.left}/{feature.max}, {_RETURNS[feature.back]}."
    story.tell_of(event.creature, text if feature.max else f"no more {feature.name}.")


@narrates
def _(story: Story, event: FeatureUsed) -> None:
    feature, verb = event.feature, "uses" if event.count > 0 else "regains"
    story.tell_of(event.creature, f"{verb} {feature.name}, {feature.left} of {feature.max} left.")


@narrates
def _(story: Story, event: FeaturesRestored) -> None:
    story.tell_of(event.creature, f"regains {listed(event.names)}.")


@narrates
def _(story: Story, event: RechargeRolled) -> None:
    result = "recharged" if event.recharged else "not recharged"
    story.tell_of(event.creature, f"{listed(event.names)} {result} (d6: {event.face}).")
