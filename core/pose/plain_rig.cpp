#include "core/pose/plain_rig.hpp"

#include "core/character/bake.hpp"
#include "core/constraints/keys.hpp"
#include "core/pose/poser.hpp"
#include "core/skin/smartskin.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace rigwright {
namespace {

/// Finds the plain transforms that put bones where a posed character has them.
class Flattener {
public:
    Flattener(const PlainRig& rig, const SourceSpace& space) : m_rig(rig), m_origin(characterFromSource(space)) {}

    /// Starts from `pose`, and changes only the bones that it would put in the wrong place.
    Pose flatten(Pose pose, const ModelPose& wanted)
    {
        ModelPose built(pose.size());
        for (const BoneIndex bone : m_rig.bones) {
            const auto parent = m_rig.skeleton[bone].parent;
            const Affine& above = parent ? built[*parent] : m_origin;
            built[bone] = above * toAffine(pose[bone]);
            const bool placed = (built[bone].translation() - wanted[bone].translation()).norm() < metresTolerance;
            const bool turned = built[bone].linear().isApprox(wanted[bone].linear(), 1e-5);
            if (placed && turned)
                continue;
            const Transform local = decompose(safeInverse(above) * wanted[bone], pose[bone].scale);
            if (!placed)
                pose[bone].translation = local.translation;
            if (!turned) {
                pose[bone].rotation = local.rotation;
                if (!local.scale.isApprox(pose[bone].scale, 1e-5))
                    pose[bone].scale = local.scale;
            }
            built[bone] = above * toAffine(pose[bone]);
            if (!m_sheared && !built[bone].linear().isApprox(wanted[bone].linear(), 0.01))
                m_sheared = bone;
        }
        return pose;
    }

    /// The first bone whose axes plain transforms could not give.
    [[nodiscard]] std::optional<BoneIndex> sheared() const { return m_sheared; }

private:
    static constexpr double metresTolerance = 1e-6;

    const PlainRig& m_rig;
    Affine m_origin;
    std::optional<BoneIndex> m_sheared;
};

template <class Value>
void holdIfEmpty(Curve<Value>& curve, const Value& value)
{
    if (curve.times.empty())
        curve = {.times = {0}, .values = {value}};
}

/// Our clips leave what they do not drive in the saved pose, and other programs leave it at rest.
void keySavedPose(const Skeleton& skeleton, KeyedMotion& motion)
{
    for (const BoneIndex bone : skeleton.indices()) {
        const Transform& saved = skeleton[bone].source.saved;
        const Transform& rest = skeleton[bone].parentFromBone;
        KeyedTrack& track = motion.tracks[toSize(bone)];
        if (!saved.translation.isApprox(rest.translation, 1e-6))
            holdIfEmpty<Vec3f>(track.translation, saved.translation.cast<float>());
        if (saved.rotation.angularDistance(rest.rotation) > 1e-6)
            holdIfEmpty<Quatf>(track.rotation, saved.rotation.cast<float>());
        if (!saved.scale.isApprox(rest.scale, 1e-6))
            holdIfEmpty<Vec3f>(track.scale, saved.scale.cast<float>());
    }
}

/// A bone that was drawn in the editor keeps its end even where the next bone starts there.
void dropEndsAtJoints(Skeleton& skeleton)
{
    for (const Bone& bone : skeleton)
        if (bone.parent)
            if (auto& end = skeleton[*bone.parent].endInBone;
                end && end->isApprox(bone.parentFromBone.translation, 1e-4))
                end.reset();
}

} // namespace

Pose plainPose(const Skeleton& skeleton, ModelPose wanted, Vec3 (*stored)(const Vec3&))
{
    Pose pose;
    for (const BoneIndex bone : skeleton.indices()) {
        const Affine above = skeleton[bone].parent ? wanted[*skeleton[bone].parent] : Affine::Identity();
        Transform local = decompose(safeInverse(above) * wanted[bone], skeleton[bone].parentFromBone.scale);
        local.scale = stored != nullptr ? stored(local.scale) : local.scale;
        wanted[bone] = above * toAffine(local);
        pose.add(local);
    }
    return pose;
}

Result<PlainRig> makePlainRig(const Character& character, const Progress& progress)
{
    const Skeleton& skeleton = character.skeleton;
    PlainRig rig{.skeleton = skeleton, .bones = includedBones(character)};
    for (Bone& bone : rig.skeleton)
        bone.inheritance = ScaleInheritance::Full;
    if (const auto start = character.options.startBone)
        rig.skeleton[*start].parent.reset();
    const bool restructured = rig.skeleton != skeleton;

    Flattener flattener(rig, character.space);
    const Pose rest = flattener.flatten(restPose(skeleton), restInCharacter(character));
    for (const BoneIndex bone : skeleton.indices())
        rig.skeleton[bone].parentFromBone = rest[bone];
    dropEndsAtJoints(rig.skeleton);

    Poser poser(character);
    const double share = 1.0 / static_cast<double>(std::max<std::size_t>(character.clips.size(), 1));
    for (const ClipIndex index : character.clips.indices()) {
        const Clip& clip = character.clips[index];
        SmartskinRecording smartskin(character);
        Repose repose;
        if (restructured || poser.changes(clip))
            repose = [&](double seconds, const Pose& sampled) {
                const Posed posed = poser.pose({.clip = ClipTime{index, seconds}, .testPose = false});
                smartskin.add(seconds, posed);
                return flattener.flatten(sampled, posed.bones);
            };
        const double from = share * static_cast<double>(index);
        auto motion =
            bakeClip(skeleton, clip, repose, progress.step(from, from + share), keyedSeconds(character, clip.name));
        if (!motion)
            return failure(motion.error());
        smartskin.writeInto(*motion);
        keySavedPose(rig.skeleton, *motion);
        std::erase_if(motion->attributes, [&](const AttributeTrack& track) {
            return std::ranges::count(character.body.blindData, track.name) == 0;
        });
        rig.clips.push_back(
            {clip.name, clip.duration, std::move(*motion), {clip.timing.start, frameRateOf(clip), clip.timing.loops}});
    }

    if (const auto bone = flattener.sheared())
        rig.losses.push_back(warning({.place = fmt::format("bone '{}'", skeleton[*bone].name),
                                      .cause = "its parent's uneven scale shears it in this format; the joints are in "
                                               "place, but the skin differs",
                                      .bone = bone}));
    return rig;
}

} // namespace rigwright
