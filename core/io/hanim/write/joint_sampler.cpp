#include "core/io/hanim/write/joint_sampler.hpp"

#include "core/pose/poser.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <atomic>

// With H the turn of a bone from the default pose and p its place, both in the world, a joint's fields are
//   rotation = H_parent^-1 H        translation = H_parent^-1 (p - p_parent) - (centre - centre_parent).
// That holds for any parent, so it also folds in the bones that were left out between the two.
namespace rigwright::hanim {
namespace {

using FrameRange = tbb::blocked_range<std::size_t>;

/// What a joint's fields are measured from.
struct Reference {
    std::optional<BoneIndex> parent; ///< The bone of the nearest joint above that has one.
    Vec3 offset = Vec3::Zero();      ///< Of the centre, from that joint's.
};

/// A rotation and a translation in single precision.
struct RigidKey {
    Quatf rotation = Quatf::Identity();
    Vec3f translation = Vec3f::Zero();
};

/// A bone of a motion capture clip.
struct RowBone {
    RigidKey saved;
    std::span<const Channel> channels;

    [[nodiscard]] RigidKey at(const float* row) const
    {
        constexpr auto halfRadiansPerDegree = static_cast<float>(toRadians(0.5));
        RigidKey key = saved;
        for (const Channel& channel : channels) {
            if (channel.type == Channel::Type::Position) {
                key.translation[channel.axis] = row[channel.column];
                continue;
            }
            const float half = row[channel.column] * halfRadiansPerDegree;
            const float sine = std::sin(half);
            key.rotation *= Quatf(std::cos(half), channel.axis == 0 ? sine : 0, channel.axis == 1 ? sine : 0,
                                  channel.axis == 2 ? sine : 0);
        }
        return key;
    }
};

/// The way through the source's skeleton from a joint's parent to the joint: up to the bone above both, then down.
struct RowPath {
    std::vector<RowBone> up;
    std::vector<RowBone> down;
    Quatf before;
    Quatf after;
    Vec3f offset;
    float metresPerUnit = 1;

    [[nodiscard]] RigidKey at(const float* row) const
    {
        RigidKey key{before, offset};
        for (const RowBone& bone : up) {
            const RigidKey local = bone.at(row);
            key.rotation *= local.rotation.conjugate();
            key.translation -= key.rotation * (metresPerUnit * local.translation);
        }
        for (const RowBone& bone : down) {
            const RigidKey local = bone.at(row);
            key.translation += key.rotation * (metresPerUnit * local.translation);
            key.rotation *= local.rotation;
        }
        key.rotation *= after;
        return key;
    }
};

bool isUnscaled(const Bone& bone)
{
    return bone.parentFromBone.scale.isOnes() && bone.source.saved.scale.isOnes();
}

} // namespace

struct JointSampler::State {
    State(const Character& posed, const Figure& played)
        : character(posed), figure(played), posers([&posed] { return Poser(posed); })
    {
        for (const Affine& bone : figure.standing)
            standing.add(decompose(bone));
        for (const Joint& joint : figure.joints) {
            auto above = joint.parent;
            while (above && !figure.joints[*above].bone)
                above = figure.joints[*above].parent;
            references.add(above ? Reference{figure.joints[*above].bone, joint.centre - figure.joints[*above].centre}
                                 : Reference{std::nullopt, joint.centre});
        }
    }

    RowPath pathTo(JointIndex joint, const Clip& clip) const
    {
        const Skeleton& skeleton = character.skeleton;
        const auto rowBone = [&](BoneIndex bone) {
            const Transform& saved = skeleton[bone].source.saved;
            RowBone made{{saved.rotation.cast<float>(), saved.translation.cast<float>()}};
            if (const auto track = std::ranges::find(clip.trackBones, bone); track != clip.trackBones.end())
                made.channels = std::get<FrameMotion>(*clip.motion)
                                    .tracks[static_cast<std::size_t>(track - clip.trackBones.begin())];
            return made;
        };
        const Reference& reference = references[joint];
        const BoneIndex bone = *figure.joints[joint].bone;
        const Transform space = decompose(characterFromSource(character.space));
        const Vec3 origin = reference.parent ? Vec3::Zero() : space.translation;
        RowPath path{.before = (reference.parent ? standing[*reference.parent] : space).rotation.cast<float>(),
                     .after = standing[bone].rotation.conjugate().cast<float>(),
                     .offset = (origin - reference.offset).cast<float>(),
                     .metresPerUnit = static_cast<float>(character.space.metresPerUnit)};
        auto common = reference.parent;
        for (; common && !descendsFrom(skeleton, bone, *common); common = skeleton[*common].parent)
            path.up.push_back(rowBone(*common));
        for (std::optional<BoneIndex> step = bone; step != common; step = skeleton[*step].parent)
            path.down.insert(path.down.begin(), rowBone(*step));
        return path;
    }

    void sampleRows(const Clip& clip, std::span<const double> times, JointIndex joint, JointKeys& keys) const
    {
        const auto& motion = std::get<FrameMotion>(*clip.motion);
        const auto first = static_cast<std::size_t>(std::llround(times.front() / motion.secondsPerFrame));
        const RowPath path = pathTo(joint, clip);
        tbb::parallel_for(FrameRange(0, times.size(), 2048), [&](const FrameRange& range) {
            for (std::size_t key = range.begin(); key < range.end(); ++key) {
                const RigidKey value = path.at(&motion.values[(first + key) * motion.columns]);
                keys.rotations[key] = value.rotation;
                keys.translations[key] = value.translation;
            }
        });
    }

    void setKey(const ModelPose& pose, JointIndex joint, std::size_t key, JointKeys& keys) const
    {
        const auto fromStanding = [&](BoneIndex bone) {
            const Transform& start = standing[bone];
            Transform now = decompose(pose[bone], start.scale);
            now.rotation *= start.rotation.conjugate();
            now.scale = (start.scale.array() != 0).select(now.scale.cwiseQuotient(start.scale), Vec3::Ones());
            return now;
        };
        const Reference& reference = references[joint];
        const Transform own = fromStanding(*figure.joints[joint].bone);
        const Transform above = reference.parent ? fromStanding(*reference.parent) : Transform();
        const Quat undo = above.rotation.conjugate();
        keys.rotations[key] = (undo * own.rotation).cast<float>();
        keys.translations[key] = (undo * (own.translation - above.translation) - reference.offset).cast<float>();
        keys.scales[key] = own.scale.cast<float>();
    }

    Posed pose(ClipIndex clip, double seconds)
    {
        return posers.local().pose({.clip = ClipTime{clip, seconds}, .testPose = false});
    }

    const Character& character;
    const Figure& figure;
    tbb::enumerable_thread_specific<Poser> posers;
    Pose standing; ///< The figure's, taken apart.
    PerJoint<Reference> references;
};

JointSampler::JointSampler(const Character& character, const Figure& figure)
    : m_state(std::make_unique<State>(character, figure))
{
}

JointSampler::~JointSampler() = default;

bool JointSampler::samplesJointsApart(ClipIndex clip) const
{
    const auto* motion = std::get_if<FrameMotion>(m_state->character.clips[clip].motion.get());
    const auto scales = [](const std::vector<Channel>& track) {
        return std::ranges::count(track, Channel::Type::Scale, &Channel::type) > 0;
    };
    return motion != nullptr && motion->frameCount() > 0 && motion->secondsPerFrame > 0 &&
           std::ranges::none_of(motion->tracks, scales) &&
           std::ranges::all_of(m_state->character.skeleton, isUnscaled) && !m_state->posers.local().changesClips();
}

void JointSampler::sample(ClipIndex clip, std::span<const double> times, std::span<const JointIndex> joints,
                          std::span<JointKeys> keys, const Progress& progress)
{
    const bool apart = samplesJointsApart(clip);
    for (std::size_t i = 0; i < joints.size(); ++i) {
        keys[i].rotations.resize(times.size());
        keys[i].translations.resize(times.size());
        keys[i].scales.resize(apart ? 0 : times.size());
        if (apart)
            m_state->sampleRows(m_state->character.clips[clip], times, joints[i], keys[i]);
    }
    if (apart)
        return;
    std::atomic<std::size_t> done = 0;
    tbb::parallel_for(FrameRange(0, times.size(), 512), [&](const FrameRange& range) {
        for (std::size_t key = range.begin(); key < range.end() && !progress.cancelled(); ++key) {
            if (const std::size_t count = ++done; count % 1024 == 0)
                progress.report(static_cast<double>(count) / static_cast<double>(times.size()));
            const Posed posed = m_state->pose(clip, times[key]);
            for (std::size_t i = 0; i < joints.size(); ++i)
                m_state->setKey(posed.bones, joints[i], key, keys[i]);
        }
    });
}

std::vector<std::vector<float>> JointSampler::blendShapeWeights(ClipIndex clip, double seconds)
{
    return m_state->pose(clip, seconds).blendShapeWeights;
}

} // namespace rigwright::hanim
