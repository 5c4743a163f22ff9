#include "core/rig/local_change.hpp"

#include "core/character/bake.hpp"

#include <algorithm>

namespace rigwright {
namespace {

constexpr double noChange = 1e-10;

bool turns(const Quat& rotation)
{
    return rotation.vec().norm() > noChange;
}

bool moves(const LocalChange& change)
{
    return !change.translation.matrix().isIdentity(noChange);
}

bool scales(const LocalChange& change)
{
    return !change.scale.isOnes(noChange);
}

bool needsNewKeys(const KeyedTrack& track, const LocalChange& change)
{
    return (moves(change) && !track.translation.times.empty()) || (scales(change) && !track.scale.times.empty()) ||
           ((turns(change.before) || turns(change.after)) && !track.rotation.times.empty());
}

/// Rotation channels follow the saved rotation, which takes in whatever comes before them.
bool needsNewKeys(const std::vector<Channel>& track, const LocalChange& change)
{
    const auto has = [&](Channel::Type type) { return std::ranges::count(track, type, &Channel::type) > 0; };
    return (moves(change) && has(Channel::Type::Position)) || (scales(change) && has(Channel::Type::Scale)) ||
           (turns(change.after) && has(Channel::Type::RotationDegrees));
}

void convertTrack(KeyedTrack& track, const LocalChange& change)
{
    const bool cubic = track.translation.interpolation == Interpolation::Cubic;
    for (std::size_t index = 0; Vec3f & value : track.translation.values) {
        const Vec3 old = value.cast<double>();
        const bool tangent = cubic && index++ % 3 != 1;
        value = (tangent ? Vec3(change.translation.linear() * old) : Vec3(change.translation * old)).cast<float>();
    }
    for (Quatf& value : track.rotation.values)
        value = (change.before * value.cast<double>() * change.after).cast<float>();
    for (Vec3f& value : track.scale.values)
        value = value.cast<double>().cwiseProduct(change.scale).cast<float>();
}

} // namespace

Transform LocalChange::applyTo(const Transform& local) const
{
    return {translation * local.translation, (before * local.rotation * after).normalized(),
            local.scale.cwiseProduct(scale)};
}

Clip convertClip(const Skeleton& skeleton, Clip clip, const LocalChanges& changes)
{
    const auto changeOf = [&](std::size_t track) {
        const auto bone = clip.trackBones[track];
        return bone && changes[*bone] ? &*changes[*bone] : nullptr;
    };
    bool needed = false;
    for (std::size_t track = 0; track < clip.trackBones.size() && !needed; ++track)
        if (const LocalChange* change = changeOf(track))
            needed =
                std::visit([&](const auto& all) { return needsNewKeys(all.tracks[track], *change); }, *clip.motion);
    if (!needed)
        return clip;

    if (!std::holds_alternative<KeyedMotion>(*clip.motion))
        clip = asKeyedClip(skeleton, clip);
    KeyedMotion motion = std::get<KeyedMotion>(*clip.motion);
    for (std::size_t track = 0; track < clip.trackBones.size(); ++track)
        if (const LocalChange* change = changeOf(track))
            convertTrack(motion.tracks[track], *change);
    clip.motion = std::make_shared<const Motion>(std::move(motion));
    return clip;
}

Clip asKeyedClip(const Skeleton& skeleton, Clip clip)
{
    clip.motion = std::make_shared<const Motion>(*bakeClip(skeleton, clip, nullptr));
    clip.trackBones.clear();
    for (const BoneIndex bone : skeleton.indices())
        clip.trackBones.emplace_back(bone);
    return clip;
}

Quat properRotation(const Mat3& matrix)
{
    Affine proper = Affine::Identity();
    proper.linear() = matrix * (matrix.determinant() < 0 ? -1.0 : 1.0);
    return decompose(proper).rotation;
}

bool nearlyEqual(const Transform& a, const Transform& b, double size, double precision)
{
    return (a.translation - b.translation).norm() <= precision * size &&
           (a.rotation.conjugate() * b.rotation).vec().norm() <= precision && a.scale.isApprox(b.scale, precision);
}

} // namespace rigwright
