#include "tests/support/random_edits.hpp"

#include "core/body/physics_edits.hpp"
#include "core/constraints/edits/constraint_edits.hpp"
#include "core/constraints/null_edits.hpp"
#include "core/ik/goal_edits.hpp"
#include "core/ik/roll_edits.hpp"
#include "core/mapping/detect/auto_map.hpp"
#include "core/mapping/edits/edits.hpp"
#include "core/mapping/edits/mirror.hpp"
#include "core/rig/bone_editing.hpp"
#include "core/rig/twist_bones.hpp"
#include "core/skin/skin_edits.hpp"
#include "tests/support/random.hpp"

#include <fmt/format.h>

namespace rigwright::test {
namespace {

/// Draws the arguments of an edit.
struct Dice {
    const Character& character;
    std::mt19937& random;

    template <class Enum>
    [[nodiscard]] Enum oneOf(std::size_t count) const
    {
        return static_cast<Enum>(randomBelow(random, count));
    }
    /// Sometimes one that does not exist.
    [[nodiscard]] NodeId node() const { return oneOf<NodeId>(character.mapping.nodes.size() + 2); }
    [[nodiscard]] BoneIndex bone() const { return oneOf<BoneIndex>(character.skeleton.size()); }
    [[nodiscard]] double share() const { return randomBetween(random, 0, 1); }
    [[nodiscard]] Vec3 point() const { return Vec3::UnitY() + randomVector(random); }

    [[nodiscard]] Status run(std::initializer_list<std::function<Status()>> edits) const
    {
        return std::span(edits)[randomBelow(random, edits.size())]();
    }
};

template <class Value>
Status statusOf(const Result<Value>& result)
{
    return result.map([](const Value&) {});
}

Status editBonesAtRandom(Character& character, const Dice& dice)
{
    return dice.run({
        [&] { return statusOf(addBone(character, dice.bone(), frameBetween(dice.point(), dice.point()))); },
        [&] { return statusOf(deleteBones(character, std::array{dice.bone()})); },
        [&] { return renameBone(character, dice.bone(), fmt::format("Bone <{}> é", dice.oneOf<int>(1000))); },
        [&] { return statusOf(reparentBone(character, dice.bone(), dice.bone())); },
        [&] { return movePivot(character, dice.bone(), dice.point()); },
        [&] { return moveEnd(character, dice.bone(), dice.point()); },
        [&] { return addTwistBones(character, std::array{dice.bone()}, 1 + dice.oneOf<int>(mostTwistBones)); },
        [&] { return turnRollHandle(character, dice.bone(), randomVector(dice.random)); },
        [&] { return setFlag(character, std::array{dice.bone()}, &BoneFlags::attached, dice.share() < 0.5); },
    });
}

Status editConstraintsAtRandom(Character& character, const Dice& dice)
{
    // Each list hovers at half of this, so that a late edit is no more work than an early one.
    constexpr std::size_t most = 48;
    const auto add = [&] {
        Constraint constraint = makeConstraint(character, dice.oneOf<ConstraintType>(enumNames<ConstraintType>.size()),
                                               {.bone = dice.bone()});
        constraint.target = {.bone = dice.bone()};
        return statusOf(addConstraint(character, constraint));
    };
    const auto addOrRemoveConstraint = [&] {
        const auto index = dice.oneOf<ConstraintIndex>(most);
        return toSize(index) < character.constraints->list.size() ? removeConstraint(character, index) : add();
    };
    const auto addOrRemoveNull = [&] {
        const std::vector<Null>& nulls = character.constraints->nulls;
        const auto index = dice.oneOf<std::size_t>(most);
        return index < nulls.size() ? removeNull(character, nulls[index].id)
                                    : statusOf(addNull(character, "Null", dice.point()));
    };
    return dice.run({addOrRemoveConstraint, addOrRemoveConstraint, addOrRemoveNull});
}

Status editSettingsAtRandom(Character& character, const Dice& dice)
{
    return dice.run({
        [&] { return setSoftness(character, dice.node(), 0.2 * dice.share()); },
        [&] { return setMaxStretch(character, dice.node(), 1 + dice.share()); },
        [&] {
            return setRollOnArmsAndLegs(character, {dice.share(), dice.share()});
        },
        [&] { return addRollBone(character, dice.bone()); },
        [&] { return Status().map([&] { resetPhysics(character); }); },
        [&] {
            return editBoneSkinning(character, std::array{dice.bone()},
                                    [&](BoneSkinning& skinning) { skinning.atEnd.outer = 0.1 + dice.share(); });
        },
    });
}

} // namespace

Status editMappingAtRandom(Character& character, std::mt19937& random)
{
    const Dice dice{character, random};
    Mapping& mapping = character.mapping;
    const auto role = dice.oneOf<ChainRole>(2);
    return dice.run({
        [&] { return statusOf(createNode(mapping, dice.oneOf<NodeType>(4), {})); },
        [&] { return connectNodes(mapping, dice.node(), dice.node()); },
        [&] {
            return assignChain(character, dice.node(), role, std::array{dice.bone(), dice.bone()});
        },
        [&] { return dropOnChain(character, dice.node(), role, std::array{dice.bone()}); },
        [&] { return setLimbSide(mapping, dice.node(), dice.oneOf<Side>(3)); },
        [&] { return setTwin(mapping, dice.node(), dice.node()); },
        [&] { return setIkUse(character, dice.bone(), dice.oneOf<IkUse>(3)); },
        [&] { return statusOf(mirrorLimb(character, dice.node())); },
        [&] { return Status().map([&] { removeNodes(character, std::array{dice.node()}); }); },
    });
}

Status editAnythingAtRandom(Character& character, std::mt19937& random)
{
    const Dice dice{character, random};
    // Without this the mapping would soon be worn away, and most edits would have nothing to work on.
    if (dice.share() < 0.02)
        return Status().map([&] { autoMap(character); });
    return dice.run({
        [&] { return editMappingAtRandom(character, random); },
        [&] { return editBonesAtRandom(character, dice); },
        [&] { return editConstraintsAtRandom(character, dice); },
        [&] { return editSettingsAtRandom(character, dice); },
    });
}

} // namespace rigwright::test
