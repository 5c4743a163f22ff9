#include "core/crowd/crowd.hpp"

#include "core/crowd/block_poser.hpp"
#include "core/crowd/population.hpp"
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
    State(crowd::CrowdMotion bound, const CrowdSettings& settings)
        : motion(std::move(bound)),
          population(motion, settings),
          player(motion.plan, motion.rest),
          joints(settings.count * motion.plan.bones)
    {
    }

    void makePosers()
    {
        posers.resize(static_cast<std::size_t>(arena->max_concurrency()));
        for (auto& poser : posers)
            poser = makeBlockPoser(lanes, motion.plan);
    }

    /// Fills in the members from `first` on.
    void fill(crowd::Block& block, std::size_t first, double seconds) const
    {
        const retarget::Plan& plan = motion.plan;
        const auto last = static_cast<std::size_t>(motion.lastFrame);
        block.members = std::min(laneCount, population.members().size() - first);
        for (std::size_t lane = 0; lane < laneCount; ++lane) {
            const auto [frame, stance] = population.locate(first + std::min(lane, block.members - 1), seconds);
            const std::size_t before = std::min(static_cast<std::size_t>(frame), last);
            block.from[lane] = plan.row(before).data();
            block.to[lane] = plan.row(std::min(before + 1, last)).data();
            block.share[lane] = static_cast<float>(frame - static_cast<double>(before));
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
            poser.pose(block, terrain, &joints[index * laneCount * motion.plan.bones]);
        }
        poser.flush();
    }

    crowd::CrowdMotion motion;
    crowd::Population population;
    retarget::Player player;
    std::vector<CrowdJoint> joints;
    CrowdLanes lanes = bestCrowdLanes();
    std::optional<tbb::task_arena> arena;
    std::vector<std::unique_ptr<crowd::BlockPoser>> posers; ///< One for each of the arena's threads.
};

CrowdLanes bestCrowdLanes()
{
    return hasAvx2() ? CrowdLanes::Avx2 : CrowdLanes::Portable;
}

Status checkSettings(const CrowdSettings& settings)
{
    const auto within = [](double value, double least, double most) { return value >= least && value <= most; };
    if (!within(settings.count, 1, CrowdSettings::mostMembers))
        return refusal("a crowd has from 1 to 100,000 members");
    if (!within(settings.sizeVariety, 0, 0.5))
        return refusal("the variety of sizes must be from 0 to 50%");
    if (!within(settings.proportionVariety, 0, 0.3))
        return refusal("the variety of proportions must be from 0 to 30%");
    if (!within(settings.spacing, 0.2, 10))
        return refusal("the spacing must be from 0.2 to 10 times the character's size");
    if (!within(settings.hilliness, 0, 1))
        return refusal("the hilliness must be from 0 to 100%");
    return {};
}

Result<Crowd> Crowd::create(const Character& character, const Character& source, const Clip& clip,
                            const CrowdSettings& settings, const RetargetOptions& options, const Progress& progress)
{
    return checkSettings(settings)
        .and_then([&] { return crowd::makeCrowdMotion(character, source, clip, options, progress); })
        .and_then([&](crowd::CrowdMotion motion) {
            return checkSize(settings, motion.plan.bones).map([&] {
                return Crowd(std::make_unique<State>(std::move(motion), settings));
            });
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
        m_state->population = crowd::Population(m_state->motion, settings);
        m_state->joints.resize(settings.count * jointsPerMember());
    });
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
    return m_state->motion.plan.bones;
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
    return pose;
}

const ModelPose& Crowd::plainPoseOf(std::size_t member, double seconds)
{
    const auto [frame, stance] = m_state->population.locate(member, seconds);
    return m_state->player.pose(frame, stance, retarget::terrainOf(hills()));
}

const Hills& Crowd::hills() const
{
    return m_state->population.hills();
}

double Crowd::fieldWidth() const
{
    return m_state->population.fieldWidth();
}

} // namespace rigwright
