// Poses crowds of the sample human on hills. The baseline is the ordinary one-character path doing the same work.
// `eightClips` has a fifth of its members in a cross-fade.

#include "core/crowd/crowd.hpp"
#include "core/mapping/detect/auto_map.hpp"
#include "core/motion/frames.hpp"
#include "resources/samples/samples.hpp"

#include <benchmark/benchmark.h>

using namespace rigwright;

namespace {

/// The walk, and then eight stretches of it that do not loop.
Character walkingHuman()
{
    Character human = sampleHuman();
    autoMap(human);
    const Clip walk = human.clips[ClipIndex()];
    for (int number = 0; number < 8; ++number) {
        const auto frameAt = [&](double seconds) {
            return frameOf(human.skeleton, walk, std::fmod(seconds + 0.1 * number, walk.duration));
        };
        Clip& clip =
            human.clips[human.clips.add(clipFromFrames(human.skeleton, evenTimes(2.8, 30), frameAt, {}).value())];
        clip.timing.loops = false;
    }
    return human;
}

Crowd humansFor(const benchmark::State& state, bool eight = false)
{
    static const Character human = walkingHuman();
    std::vector<CrowdClip> clips;
    for (const ClipIndex clip : human.clips.indices())
        if (eight == (clip != ClipIndex()))
            clips.push_back({clip});
    return Crowd::create(human, clips, {.count = static_cast<std::uint32_t>(state.range(0)), .hilliness = 0.5}).value();
}

void timeFrames(benchmark::State& state, const Crowd& crowd, const std::function<void(double seconds)>& frame)
{
    frame(0);
    while (state.KeepRunning())
        frame(static_cast<double>(state.iterations()) / 60);
    state.counters["perJoint"] = {static_cast<double>(crowd.joints().size()),
                                  benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

void ordinaryPath(benchmark::State& state)
{
    Crowd crowd = humansFor(state);
    timeFrames(state, crowd, [&](double seconds) {
        for (std::size_t member = 0; member < crowd.members().size(); ++member)
            benchmark::DoNotOptimize(crowd.plainPoseOf(member, seconds));
    });
}

void crowdPath(benchmark::State& state, CrowdLanes lanes)
{
    Crowd crowd = humansFor(state);
    crowd.setLanes(lanes);
    crowd.setThreads(static_cast<unsigned>(state.range(1)));
    if (crowd.lanes() != lanes || crowd.threads() != state.range(1))
        state.SkipWithError("this processor cannot do that");
    timeFrames(state, crowd, [&](double seconds) { crowd.pose(seconds); });
}

void eightClips(benchmark::State& state)
{
    Crowd crowd = humansFor(state, true);
    crowd.setThreads(static_cast<unsigned>(state.range(1)));
    timeFrames(state, crowd, [&](double seconds) { crowd.pose(seconds); });
    for (std::size_t member = 0; member < crowd.members().size(); ++member)
        state.counters["fading"] +=
            crowd.playOf(member, 0).fadingIn ? 1.0 / static_cast<double>(crowd.members().size()) : 0;
}

void byWallTime(benchmark::internal::Benchmark* benchmark)
{
    benchmark->ArgNames({"members", "threads"})->UseRealTime()->Unit(benchmark::kMillisecond);
}

} // namespace

BENCHMARK(ordinaryPath)->Args({10'000, 1})->Apply(byWallTime);
BENCHMARK_CAPTURE(crowdPath, portable, CrowdLanes::Portable)->Args({10'000, 1})->Apply(byWallTime);
BENCHMARK_CAPTURE(crowdPath, avx2, CrowdLanes::Avx2)
    ->ArgsProduct({{1'000, 10'000, 100'000}, {1, 2}})
    ->Apply(byWallTime);
BENCHMARK(eightClips)->Args({10'000, 1})->Apply(byWallTime);
BENCHMARK_MAIN();
