#include "core/pose/poser.hpp"

#include "core/constraints/constrainer.hpp"
#include "core/constraints/nulls.hpp"
#include "core/ik/goal_edits.hpp"
#include "core/ik/roll_extraction.hpp"
#include "core/ik/stretch.hpp"
#include "core/ik/test_pose.hpp"
#include "core/skin/channels.hpp"
#include "core/skin/smartskin.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace rigwright {
namespace {

WorkingPose inCharacter(const Project& project, const Pose& local)
{
    return WorkingPose(toModel(project.skeleton, local, characterFromSource(project.space)));
}

WorkingPose motionAt(const Project& project, const Clip* clip, double seconds)
{
    return inCharacter(project, clip ? sampleClip(project.skeleton, *clip, seconds) : restPose(project.skeleton));
}

Constrainer::PoseOrigin poseOriginOf(const PoseRig& rig, const std::optional<ClipTime>& moment, const GivenPose* given,
                                     bool wantsTestPose)
{
    const Clip* clip = moment ? &rig.character().clips[moment->clip] : nullptr;
    const bool testPose = wantsTestPose && hasTestPose(rig.character());
    return {.clip = moment,
            .isGiven = given != nullptr,
            .liveSeconds = given ? given->seconds : std::nullopt,
            .testPose = testPose,
            .poseAt = [&rig, clip, testPose](double seconds) {
                WorkingPose pose = motionAt(rig.character(), clip, seconds);
                if (testPose)
                    std::ignore = applyTestPose(rig, pose);
                return pose;
            }};
}

void checkLimbs(const PoseRig& rig, const PoseRequest& request, WorkingPose& pose)
{
    for (const IkChain& chain : rig.chains()) {
        const NodeType type = rig.nodeOf(chain).type;
        if (type == NodeType::Limb || (type == NodeType::Effector && request.checkEffectors))
            setLengthRatio(rig, chain, std::clamp(*request.limbLengthRatio, 0.0, 1.0), pose);
    }
}

bool extractsRoll(const PoseRig& rig, const Clip* clip)
{
    return std::ranges::any_of(rig.segments(), [&](const RollSegment& segment) { return segment.actsOn(clip); });
}

/// Whether the two measure the same twists in the same clips.
bool windAlike(const PoseRig& a, const PoseRig& b)
{
    const auto sameSegment = [&](const RollSegment& one, const RollSegment& other) {
        return one.active() == other.active() && one.joint == other.joint && one.next == other.next &&
               one.last == other.last && a.carrierOf(one.joint) == b.carrierOf(other.joint) &&
               std::ranges::equal(one.bones, other.bones, {}, &SegmentBone::bone, &SegmentBone::bone);
    };
    return a.character().skeleton == b.character().skeleton && a.character().clips == b.character().clips &&
           std::ranges::equal(a.segments(), b.segments(), sameSegment);
}

} // namespace

struct Poser::State {
    explicit State(Character character) : rig(std::move(character)) {}

    PoseRig rig;
    std::map<ClipIndex, ClipWindings> windings;
    Constrainer constrainer;
};

Poser::Poser(Character character) : m_state(std::make_unique<State>(std::move(character))) {}
Poser::Poser(Poser&&) noexcept = default;
Poser& Poser::operator=(Poser&&) noexcept = default;
Poser::~Poser() = default;

void Poser::setCharacter(Character character)
{
    PoseRig rig(std::move(character));
    if (!windAlike(rig, m_state->rig))
        m_state->windings.clear();
    m_state->constrainer.forget();
    m_state->rig = std::move(rig);
}

bool Poser::changes(const Clip& clip) const
{
    const PoseRig& rig = m_state->rig;
    return hasActiveConstraints(rig.character(), clip.name) || hasSmartskinKeys(rig.character()) ||
           extractsRoll(rig, &clip);
}

Posed Poser::pose(const PoseRequest& request)
{
    const PoseRig& rig = m_state->rig;
    const Character& character = rig.character();
    const GivenPose* given =
        request.given && request.given->local.size() == character.skeleton.size() ? &*request.given : nullptr;
    const bool playsClip = given == nullptr && request.clip && character.clips.contains(request.clip->clip);
    const Clip* clip = playsClip ? &character.clips[request.clip->clip] : nullptr;
    const double seconds = clip ? request.clip->seconds : 0;
    const bool testPose = request.testPose && !request.limbLengthRatio;
    Posed posed;

    // Motion, bone turns and IK.
    WorkingPose pose = given ? inCharacter(character, given->local) : motionAt(character, clip, seconds);
    if (testPose)
        posed.handles = applyTestPose(rig, pose);
    if (request.limbLengthRatio)
        checkLimbs(rig, request, pose);

    const auto moment = playsClip ? request.clip : std::nullopt;
    const bool moves = playsClip || given != nullptr || testPose;
    if (request.constrain && moves && !request.limbLengthRatio && hasActiveConstraints(character)) {
        m_state->constrainer.apply(rig, poseOriginOf(rig, moment, given, testPose), pose, posed);
    } else {
        posed.nulls = keyedNulls(character, keyTimeOf(character, moment));
        posed.constraints.resize(character.constraints->list.size());
    }
    finishHandles(rig, pose.bones, posed.handles);
    posed.solved = pose.bones;

    // What only the skin sees.
    if (request.extractRoll && extractsRoll(rig, clip)) {
        Windings windings = clip ? m_state->windings[request.clip->clip].at(rig, *clip, seconds) : Windings();
        if (testPose) {
            const Windings typed = typedWindings(rig);
            windings.resize(typed.size());
            std::ranges::transform(windings, typed, windings.begin(), std::plus());
        }
        extractRoll(rig, windings, pose.bones, clip);
    }
    squashAndStretch(character, pose);
    posed.bones = std::move(pose.bones);
    posed.blendShapeWeights = given != nullptr && given->blendShapeWeights.size() == character.meshes.size()
                                  ? given->blendShapeWeights
                                  : blendShapeWeightsAt(character, clip, seconds);
    applySmartskin(character, posed);
    return posed;
}

BlendShapeWeights blendShapeWeightsAt(const Character& character, const Clip* clip, double seconds)
{
    const KeyedMotion* motion = clip ? std::get_if<KeyedMotion>(clip->motion.get()) : nullptr;
    std::map<std::pair<std::string_view, std::string_view>, float> driven;
    for (const BlendShapeTrack& track : motion ? std::span(motion->blendShapes) : std::span<const BlendShapeTrack>())
        if (!track.weight.times.empty())
            driven[{track.mesh, track.shape}] = sampleCurve(track.weight, seconds);

    BlendShapeWeights weights;
    for (const Mesh& mesh : character.meshes) {
        std::vector<float>& own = weights.emplace_back();
        for (const BlendShape& shape : mesh.geometry->blendShapes) {
            const auto found = driven.find({mesh.name, shape.name});
            const auto resting = restingWeight(character.body, mesh.name, shape);
            own.push_back(resting && found != driven.end() ? found->second : resting.value_or(0));
        }
    }
    return weights;
}

double checkRatioAt(double seconds)
{
    return 0.75 + 0.25 * std::cos(std::numbers::pi * seconds);
}

} // namespace rigwright
