#include "core/crowd/crowd.hpp"

#include "core/crowd/block_poser.hpp"
#include "core/crowd/population.hpp"
#include "core/ik/stretch.hpp"
#include "core/retarget/player.hpp"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#if defined(RIGWRIGHT_AVX2_LANES) && defined(_MSC_VER)
#include <intrin.h>
#endif

namespace rigwright {
namespace {

using crowd::laneCount;

bool hasAvx2()
{
#ifndef RIGWRIGHT_AVX2_LANES
    return false;
#elif defined(_MSC_VER)
    std::array<int, 4> basic{};
    std::array<int, 4> extended{};
    __cpuid(basic.data(), 1);
    __cpuidex(extended.data(), 7, 0);
    constexpr int fmaXsaveAvx = 1 << 12 | 1 << 27 | 1 << 28;
    // The system must also save the wide registers.
    return (basic[2] & fmaXsaveAvx) == fmaXsaveAvx && (_xgetbv(0) & 6) == 6 && (extended[1] & 1 << 5) != 0;
#else
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#endif
}

std::unique_ptr<crowd::BlockPoser> makeBlockPoser([[maybe_unused]] CrowdLanes lanes, const retarget::Plan& plan)
{
#ifdef RIGWRIGHT_AVX2_LANES
    if (lanes == CrowdLanes::Avx2)
        return crowd::makeAvx2Poser(plan);
#endif
    return crowd::makePortablePoser(plan);
}

/// A skeleton of thousands of bones in a crowd of thousands would take all the memory there is.
Status checkSize(const CrowdSettings& settings, std::size_t bones)
{
    constexpr std::size_t mostJoints = 64'000'000;
    if (settings.count * bones > mostJoints)
        return refusal("a crowd of this character can have at most " + std::to_string(mostJoints / bones) + " members");
    return checkSettings(settings);
}

} // namespace

struct Crowd::State {
    State(const Project& project, crowd::CrowdMotion bound, const CrowdSettings& chosen)
        : motion(std::move(bound)),
          settings(chosen),
          population(motion, settings),
          player(plan, motion.rest),
          joints(settings.count * plan.bones)
    {
        for (const BoneIndex bone : project.skeleton.indices())
            if (const auto& axes = project.boneSettings[bone].posing.stretchAxes)
                stretchAxes.emplace_back(bone, *axes);
    }

    /// The solver scales a bone evenly, by the member's size and by how much longer its limb is.
    void stretch(ModelPose& pose, std::size_t member) const
    {
        for (const auto& [bone, axes] : stretchAxes) {
            const double ratio =
                std::cbrt(pose[bone].linear().determinant() / motion.rest[bone].linear().determinant()) /
                population.members()[member].size;
            if (std::isnormal(ratio))
                pose[bone].scale(Vec3(stretchScale(axes, ratio) / ratio));
        }
    }

    void makePosers()
    {
        posers.resize(static_cast<std::size_t>(arena->max_concurrency()));
        for (auto& poser : posers)
            poser = makeBlockPoser(lanes, plan);
    }

    /// Fills in the members from `first` on.
    void fill(crowd::Block& block, std::size_t first, double seconds) const
    {
        block.members = std::min(laneCount, population.members().size() - first);
        for (std::size_t lane = 0; lane < laneCount; ++lane) {
            const auto [row, share, stance] = population.locate(first + std::min(lane, block.members - 1), seconds);
            block.from[lane] = plan.row(row).data();
            block.to[lane] = plan.row(row + 1).data();
            block.share[lane] = static_cast<float>(share);
            block.stance.origin.x[lane] = static_cast<float>(stance.origin.x);
            block.stance.origin.z[lane] = static_cast<float>(stance.origin.z);
            block.stance.heading.v.y[lane] = static_cast<float>(stance.heading.v.y);
            block.stance.heading.w[lane] = static_cast<float>(stance.heading.w);
            for (std::size_t build = 0; build < retarget::buildCount; ++build)
                block.stance.scales[build][lane] = static_cast<float>(stance.scales[build]);
        }
    }

    void poseBlocks(const tbb::blocked_range<std::size_t>& blocks, double seconds)
    {
        crowd::BlockPoser& poser = *posers[static_cast<std::size_t>(tbb::this_task_arena::current_thread_index())];
        const retarget::Terrain terrain = retarget::terrainOf(population.hills());
        crowd::Block block;
        for (std::size_t index = blocks.begin(); index < blocks.end(); ++index) {
            fill(block, index * laneCount, seconds);
            poser.pose(block, terrain, &joints[index * laneCount * plan.bones]);
        }
        poser.flush();
    }

    crowd::CrowdMotion motion;
    const retarget::Plan& plan = motion.footage.plan;
    CrowdSettings settings;
    crowd::Population population;
    retarget::Player player;
    std::vector<CrowdJoint> joints;
    std::vector<std::pair<BoneIndex, StretchAxes>> stretchAxes;
    ModelPose stretched;
    CrowdLanes lanes = bestCrowdLanes();
    std::optional<tbb::task_arena> arena;
    std::vector<std::unique_ptr<crowd::BlockPoser>> posers; ///< One for each of the arena's threads.
};

CrowdLanes bestCrowdLanes()
{
    return hasAvx2() ? CrowdLanes::Avx2 : CrowdLanes::Portable;
}

Result<Crowd> Crowd::create(const Character& character, std::span<const CrowdClip> clips, const CrowdSettings& settings,
                            const Progress& progress)
{
    return checkSize(settings, character.skeleton.size())
        .and_then([&] { return crowd::makeCrowdMotion(character, clips, progress); })
        .map([&](crowd::CrowdMotion&& motion) {
            return Crowd(std::make_unique<State>(character, std::move(motion), settings));
        });
}

Crowd::Crowd(std::unique_ptr<State> state) : m_state(std::move(state))
{
    setThreads(0);
}

Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

Status Crowd::setSettings(const CrowdSettings& settings)
{
    return checkSize(settings, jointsPerMember()).map([&] {
        m_state->settings = settings;
        m_state->population = crowd::Population(m_state->motion, settings);
        m_state->joints.resize(settings.count * jointsPerMember());
    });
}

const CrowdSettings& Crowd::settings() const
{
    return m_state->settings;
}

void Crowd::setThreads(unsigned threads)
{
    const auto cores = static_cast<unsigned>(tbb::info::default_concurrency());
    m_state->arena.emplace(static_cast<int>(threads == 0 ? cores : std::min(threads, cores)));
    m_state->arena->initialize();
    m_state->makePosers();
}

unsigned Crowd::threads() const
{
    return static_cast<unsigned>(m_state->posers.size());
}

void Crowd::setLanes(CrowdLanes lanes)
{
    m_state->lanes = std::min(lanes, bestCrowdLanes());
    m_state->makePosers();
}

CrowdLanes Crowd::lanes() const
{
    return m_state->lanes;
}

void Crowd::pose(double seconds)
{
    constexpr std::size_t blocksInTask = 8;
    const tbb::blocked_range<std::size_t> all(0, (members().size() + laneCount - 1) / laneCount, blocksInTask);
    m_state->arena->execute([&] {
        tbb::parallel_for(all,
                          [&](const tbb::blocked_range<std::size_t>& some) { m_state->poseBlocks(some, seconds); });
    });
}

std::span<const CrowdMember> Crowd::members() const
{
    return m_state->population.members();
}

std::size_t Crowd::jointsPerMember() const
{
    return m_state->plan.bones;
}

std::span<const CrowdJoint> Crowd::joints() const
{
    return m_state->joints;
}

std::span<const CrowdJoint> Crowd::jointsOf(std::size_t member) const
{
    return joints().subspan(member * jointsPerMember(), jointsPerMember());
}

Vec3 Crowd::positionOf(std::size_t member) const
{
    return Vec3f(jointsOf(member)[toSize(m_state->motion.pelvis)].position.data()).cast<double>();
}

ModelPose Crowd::modelPoseOf(std::size_t member) const
{
    ModelPose pose = m_state->motion.rest;
    for (const BoneIndex bone : pose.indices()) {
        const CrowdJoint& joint = jointsOf(member)[toSize(bone)];
        pose[bone] = retarget::posedBone(pose[bone], Quatf(joint.turn.data()).cast<double>(),
                                         Vec3f(joint.position.data()).cast<double>(), joint.scale);
    }
    m_state->stretch(pose, member);
    return pose;
}

const ModelPose& Crowd::plainPoseOf(std::size_t member, double seconds)
{
    const auto [row, share, stance] = m_state->population.locate(member, seconds);
    const ModelPose& pose = m_state->player.pose(row + share, stance, retarget::terrainOf(hills()));
    if (m_state->stretchAxes.empty())
        return pose;
    m_state->stretch(m_state->stretched = pose, member);
    return m_state->stretched;
}

CrowdPlay Crowd::playOf(std::size_t member, double seconds) const
{
    return m_state->motion.footage.plays[m_state->population.locate(member, seconds).row];
}

const Hills& Crowd::hills() const
{
    return m_state->population.hills();
}

const CrowdField& Crowd::field() const
{
    return m_state->population.field();
}

double Crowd::radius() const
{
    const double fastest =
        m_state->motion.gaits.back().metresPerTick * crowd::ticksPerSecond * (1 + settings().paceVariety);
    return field().ground.diagonal().norm() / 2 + fastest * settings().seconds / 2 + 3 * m_state->motion.bodySize;
}

} // namespace rigwright
