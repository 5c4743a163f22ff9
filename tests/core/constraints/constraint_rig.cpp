#include "tests/core/constraints/constraint_rig.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"

namespace rigwright::test {

ConstraintRig::ConstraintRig(Disguise disguise)
    : PosingRig({{"A", "", {0, 0, 0}},
                 {"B", "A", {0, 0, 1}},
                 {"C", "B", {0, 0, 2}},
                 {"End", "C", {0, 0, 3}},
                 {"Other", "", {5, 0, 0}},
                 {"OtherEnd", "Other", {5, 0, 1}}},
                disguise)
{
}

BoneOrNull ConstraintRig::null(const Vec3& position, const Vec3& degrees, const Vec3& scale)
{
    const NullId id = valueOf(addNull(character, "Null", position));
    REQUIRE(setNullNumbers(character, id, {}, {position, degrees, scale}));
    return {.null = id};
}

void ConstraintRig::key(const BoneOrNull& null, const ClipTime& moment, const NullNumbers& numbers)
{
    REQUIRE(toggleNullKey(character, *null.null, keyTimeOf(character, moment)));
    REQUIRE(setNullNumbers(character, *null.null, keyTimeOf(character, moment), numbers));
}

ClipIndex ConstraintRig::emptyClip(double seconds)
{
    return character.clips.add(
        {"Take " + std::to_string(character.clips.size()), seconds, std::make_shared<const Motion>()});
}

ConstraintIndex ConstraintRig::add(ConstraintType type, std::string_view name, const BoneOrNull& target,
                                   const BoneOrNull& second)
{
    Constraint constraint = makeConstraint(character, type, named(name));
    constraint.target = target;
    constraint.secondTarget = second;
    return valueOf(addConstraint(character, constraint));
}

void ConstraintRig::change(ConstraintIndex index, const std::function<void(Constraint&)>& edit)
{
    REQUIRE(errorOf(changeConstraint(character, index, edit)) == "no error");
}

Vec3 ConstraintRig::atTime(std::string_view name, const ClipTime& moment) const
{
    return posed({.clip = moment}).bones[bone(name)].translation();
}

} // namespace rigwright::test
