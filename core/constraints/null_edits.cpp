#include "core/constraints/null_edits.hpp"

#include "core/base/names.hpp"
#include "core/character/character.hpp"
#include "core/character/posed.hpp"
#include "core/constraints/checked_edit.hpp"
#include "core/constraints/constraint_types.hpp"
#include "core/constraints/nulls.hpp"
#include "core/math/euler.hpp"
#include "core/math/swing_twist.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace rigwright {
namespace {

Status editNull(Character& character, NullId id, const std::function<void(Null&)>& change)
{
    const auto index = indexOfNull(*character.constraints, id);
    if (!index)
        return refusal("the null no longer exists");
    return editConstraints(character, [&](Constraints& constraints) {
        change(constraints.nulls[*index]);
        return Status();
    });
}

std::optional<Affine> keyedMatrix(const Project& project, std::optional<NullId> id, const KeyTime& time)
{
    if (!id)
        return std::nullopt;
    return keyedNulls(project, time)[*indexOfNull(*project.constraints, *id)];
}

/// Retells each of the null's places under another parent.
void hangUnder(const Project& project, Null& null, std::optional<NullId> parent)
{
    const auto retell = [&](NullPlace& place, const KeyTime& time) {
        place.parentFromNull =
            nullUnder(project.space, keyedMatrix(project, parent, time), *keyedMatrix(project, null.id, time));
    };
    retell(null.place.unkeyed, {});
    for (ClipKey<NullPlace>& key : null.place.keys)
        retell(key.value, {key.clip, key.seconds});
    null.parent = parent;
}

double rollOf(const Transform& transform)
{
    return twistAbout(transform.rotation, Vec3::UnitZ()).radians;
}

} // namespace

Result<NullId> addNull(Character& character, std::string_view name, const Vec3& position)
{
    const std::vector<Null>& nulls = character.constraints->nulls;
    Null null{.name = std::string(name)};
    while (findNull(*character.constraints, null.id) != nullptr)
        null.id = static_cast<NullId>(toSize(null.id) + 1);
    null.name =
        freeName(name, " ", [&](const std::string& each) { return std::ranges::count(nulls, each, &Null::name) > 0; });
    null.place.unkeyed.parentFromNull = nullUnder(character.space, std::nullopt, toAffine({position}));
    const auto add = [&](Constraints& constraints) {
        constraints.nulls.push_back(null);
        return Status();
    };
    return editConstraints(character, add).map([&] { return null.id; });
}

Status removeNull(Character& character, NullId id)
{
    const Null* removed = findNull(*character.constraints, id);
    if (removed == nullptr)
        return refusal("the null no longer exists");
    return editConstraints(character, [&](Constraints& constraints) {
        for (Null& child : constraints.nulls)
            if (child.parent == id)
                hangUnder(character, child, removed->parent);
        std::erase_if(constraints.nulls, [&](const Null& null) { return null.id == id; });
        for (Constraint constraint : std::exchange(constraints.list, {})) {
            const bool worked = hasTargets(constraint);
            for (BoneOrNull* target : {&constraint.target, &constraint.secondTarget})
                if (target->null == id)
                    *target = {};
            if (constraint.subject.null != id && hasTargets(constraint) == worked)
                constraints.list.push_back(std::move(constraint));
        }
        return Status();
    });
}

Status renameNull(Character& character, NullId id, const std::string& name)
{
    return editNull(character, id, [&](Null& null) { null.name = name; });
}

Status reparentNull(Character& character, NullId id, std::optional<NullId> parent)
{
    const auto index = indexOfNull(*character.constraints, id);
    if (!index || (parent && findNull(*character.constraints, *parent) == nullptr))
        return refusal("the null no longer exists");
    std::set<NullId> branch{id};
    for (const Null& null : character.constraints->nulls)
        if (null.parent && branch.contains(*null.parent))
            branch.insert(null.id);
    if (parent && branch.contains(*parent))
        return refusal("a null cannot hang from itself, or from one that hangs from it");
    if (character.constraints->nulls[*index].parent == parent)
        return {};
    return editConstraints(character, [&](Constraints& constraints) {
        hangUnder(character, constraints.nulls[*index], parent);
        std::ranges::stable_partition(constraints.nulls, [&](const Null& null) { return !branch.contains(null.id); });
        return Status();
    });
}

NullNumbers numbersOfNull(const Project& project, NullId id, const KeyTime& time)
{
    const Transform parts = decompose(*keyedMatrix(project, id, time));
    const double turns = valueAt(findNull(*project.constraints, id)->place, time).turns;
    return {parts.translation, toEulerDegrees(parts.rotation, EulerOrder::XYZ) + Vec3::UnitZ() * 360 * turns,
            parts.scale};
}

Status setNullNumbers(Character& character, NullId id, const KeyTime& time, const NullNumbers& numbers)
{
    const Quat rotation = fromEulerDegrees(numbers.degrees, EulerOrder::XYZ);
    const double turns = std::round((numbers.degrees.z() - toEulerDegrees(rotation, EulerOrder::XYZ).z()) / 360);
    return editNull(character, id, [&](Null& null) {
        const Affine matrix = toAffine({numbers.position, rotation, numbers.scale});
        setValueAt(null.place, time,
                   {nullUnder(character.space, keyedMatrix(character, null.parent, time), matrix), turns});
    });
}

Status nudgeNull(Character& character, const Posed& posed, NullId id, const KeyTime& time, const Transform& change)
{
    return editNull(character, id, [&](Null& null) {
        std::optional<Affine> parent;
        if (null.parent)
            parent = posed.nulls[*indexOfNull(*character.constraints, *null.parent)];
        const NullPlace before = valueAt(null.place, time);
        Affine matrix = nullInCharacter(character.space, parent, before.parentFromNull);
        matrix.linear() = change.rotation * matrix.linear() * change.scale.asDiagonal();
        matrix.translation() += change.translation;

        // A roll across a half turn changes the count of whole ones.
        NullPlace after{nullUnder(character.space, parent, matrix), before.turns};
        const double roll = rollOf(after.parentFromNull);
        after.turns += std::round((unwind(roll, rollOf(before.parentFromNull)) - roll) / (2 * std::numbers::pi));
        setValueAt(null.place, time, after);
    });
}

Status toggleNullKey(Character& character, NullId id, const KeyTime& time)
{
    if (!time.clip)
        return refusal("a key needs a clip: choose one, or add an empty one");
    return editNull(character, id, [&](Null& null) { toggleKey(null.place, time); });
}

Status setNullHandles(Character& character, NullId id, const Handles& handles)
{
    return editNull(character, id, [&](Null& null) { null.handles = handles; });
}

Status setNullEased(Character& character, NullId id, bool eased)
{
    return editNull(character, id, [&](Null& null) { null.place.eased = eased; });
}

} // namespace rigwright
