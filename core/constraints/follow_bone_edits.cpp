#include "core/constraints/follow_bone_edits.hpp"

#include "core/character/character.hpp"
#include "core/constraints/null_edits.hpp"
#include "core/constraints/nulls.hpp"

#include <algorithm>

namespace rigwright {
namespace {

/// New-from-old for the axes of what a constraint names. Each mirrors, or none does.
struct AxisChanges {
    Mat3 subject;
    Mat3 target;
    Mat3 secondTarget;
    Mat3 scene;
};

/// The axes that the offset's move is along.
const Mat3& moveAxes(const Constraint& constraint, const AxisChanges& axes)
{
    using enum ConstraintType;
    if (constraint.type == TranslateTo || constraint.type == Kinematic)
        return axes.target;
    if (constraint.type == BoneToSpring && constraint.secondTarget.isSet())
        return axes.secondTarget;
    return constraint.type == Path && !constraint.path.facesAlong ? axes.scene : axes.subject;
}

void retell(Constraint& constraint, const AxisChanges& axes, const BoneSpaceChange& ofSubject)
{
    Transform& offset = constraint.offset;
    const Mat3& before = constraint.type == ConstraintType::OrientLike ? axes.target : axes.subject;
    if (constraint.type == ConstraintType::OrientLike || offset.rotation != Quat::Identity())
        offset.rotation = Quat(Mat3(before * offset.rotation * axes.subject.transpose())).normalized();
    offset.translation = moveAxes(constraint, axes) * offset.translation;

    for (std::optional<Vec3>* axis : {&constraint.axis, &constraint.upAxis})
        if (*axis)
            *axis = axes.subject * **axis;

    LimitRange& range = constraint.limits;
    if (constraint.type == ConstraintType::EulerLimits)
        ofSubject.convertAngleRanges(range.lower, range.upper);
    // Ranges and scales cannot be turned, so each goes to its nearest axis.
    const Constraint old = constraint;
    for (int axis = 0; axis < 3; ++axis) {
        const int nearest = ofSubject.nearestAxis(axis).first;
        offset.scale[nearest] = old.offset.scale[axis];
        if (constraint.type != ConstraintType::TranslateLimits)
            continue;
        const bool reversed = axes.subject(nearest, axis) < 0;
        range.lower[nearest] = reversed ? -old.limits.upper[axis] : old.limits.lower[axis];
        range.upper[nearest] = reversed ? -old.limits.lower[axis] : old.limits.upper[axis];
    }
}

class ConstraintMirror {
public:
    ConstraintMirror(Character& character, const BoneMirror& mirror)
        : m_character(character), m_mirror(mirror), m_rest(restInCharacter(character))
    {
    }

    Constraint imageOf(const Constraint& constraint, const MirroredBone& pair)
    {
        Constraint image = constraint;
        image.subject = {pair.twin};
        image.target = twinOf(constraint.target);
        image.secondTarget = twinOf(constraint.secondTarget);
        retell(image,
               {axisChange(constraint.subject, image.subject), axisChange(constraint.target, image.target),
                axisChange(constraint.secondTarget, image.secondTarget), m_mirror.reflection.linear()},
               pair.change);
        if (image.type == ConstraintType::SphericalLimits) {
            image.limits.lower.tail<2>() = -constraint.limits.upper.tail<2>();
            image.limits.upper.tail<2>() = -constraint.limits.lower.tail<2>();
        }
        const Affine fromSource = characterFromSource(m_character.space);
        for (Vec3& point : image.path.points)
            point = fromSource.inverse() * (m_mirror.reflection * (fromSource * point));
        return image;
    }

private:
    Affine atRest(const BoneOrNull& which) const
    {
        if (which.null)
            return keyedNulls(m_character, {})[*indexOfNull(*m_character.constraints, *which.null)];
        return which.bone ? m_rest[*which.bone] : Affine::Identity();
    }

    Mat3 axisChange(const BoneOrNull& from, const BoneOrNull& to) const
    {
        return decompose(atRest(to)).rotation.conjugate() * m_mirror.reflection.linear() *
               decompose(atRest(from)).rotation;
    }

    BoneOrNull twinOf(const BoneOrNull& which)
    {
        if (!which.null)
            return which.bone ? BoneOrNull{m_mirror.twins[*which.bone]} : which;
        constexpr double samePlaceMetres = 1e-3;
        const Vec3 image = m_mirror.reflection * atRest(which).translation();
        if ((image - atRest(which).translation()).norm() < samePlaceMetres)
            return which;
        const std::vector<Affine> nulls = keyedNulls(m_character, {});
        for (std::size_t i = 0; i < nulls.size(); ++i)
            if ((nulls[i].translation() - image).norm() < samePlaceMetres)
                return {.null = m_character.constraints->nulls[i].id};
        const auto made = addNull(m_character, nameOf(m_character, which) + " Mirrored", image);
        return made ? BoneOrNull{.null = *made} : BoneOrNull();
    }

    Character& m_character;
    const BoneMirror& m_mirror;
    ModelPose m_rest;
};

} // namespace

void convertConstraints(Project& project, const BoneSpaceChanges& changes)
{
    if (project.constraints->list.empty())
        return;
    const auto changeOf = [&](const BoneOrNull& which) {
        return which.bone ? changes[*which.bone].value_or(BoneSpaceChange()) : BoneSpaceChange();
    };
    for (Constraint& constraint : project.constraints.edit().list) {
        const AxisChanges axes{changeOf(constraint.subject).newFromOldAxes.toRotationMatrix(),
                               changeOf(constraint.target).newFromOldAxes.toRotationMatrix(),
                               changeOf(constraint.secondTarget).newFromOldAxes.toRotationMatrix(), Mat3::Identity()};
        if (!axes.subject.isIdentity() || !axes.target.isIdentity() || !axes.secondTarget.isIdentity())
            retell(constraint, axes, changeOf(constraint.subject));
    }
}

void mirrorConstraints(Character& character, const BoneMirror& mirror)
{
    const std::vector<Constraint> originals = character.constraints->list;
    if (originals.empty())
        return;
    ConstraintMirror maker(character, mirror);
    for (const MirroredBone& pair : mirror.bones) {
        if (std::ranges::none_of(originals, [&](const Constraint& each) { return each.subject.bone == pair.bone; }))
            continue;
        std::erase_if(character.constraints.edit().list,
                      [&](const Constraint& each) { return each.subject.bone == pair.twin; });
        for (const Constraint& original : originals) {
            if (original.subject.bone != pair.bone)
                continue;
            Constraint image = maker.imageOf(original, pair);
            character.constraints.edit().list.push_back(std::move(image));
        }
    }
}

} // namespace rigwright
