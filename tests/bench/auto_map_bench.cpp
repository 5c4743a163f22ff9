// Maps a skinned human whose hair and face bring it to a given number of bones. The baseline, one pass of forward
// kinematics over the same skeleton, shows what linear growth looks like on this machine.

#include "core/mapping/auto_map.hpp"
#include "tests/support/bodies.hpp"
#include "tests/support/rig_sketch.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <cmath>

using namespace rigwright;

namespace {

Character humanOf(std::size_t bones)
{
    test::RigSketch rig(test::bodyNamed("game mannequin").character);
    const auto count = [&] { return rig.character().skeleton.size(); };
    while (count() + 10 <= bones) {
        const auto turn = static_cast<double>(count());
        const Vec3 out(0.02 + 0.07 * std::abs(std::sin(turn)), 0, 0.08 * std::cos(turn));
        const Vec3 scalp = Vec3(0, 1.7, 0) + out;
        rig.pair("head", test::strand(fmt::format("hair{}_", count()), scalp, scalp + out - Vec3(0, 0.3, 0), 5),
                 {0.005});
    }
    while (count() < bones)
        rig.chain("head", {{fmt::format("face{}", count()), {0, 1.62, 0.09}}});
    return rig.character();
}

void mapHuman(benchmark::State& state)
{
    Character character = humanOf(static_cast<std::size_t>(state.range(0)));
    while (state.KeepRunning())
        autoMap(character);
    if (test::outlineOf(character) != test::bodyNamed("game mannequin").outline)
        state.SkipWithError("the mapping is wrong");
}

void forwardKinematics(benchmark::State& state)
{
    const Character character = humanOf(static_cast<std::size_t>(state.range(0)));
    while (state.KeepRunning())
        benchmark::DoNotOptimize(restInCharacter(character));
}

} // namespace

BENCHMARK(mapHuman)->Arg(200)->Arg(2'000)->Arg(20'000)->Unit(benchmark::kMillisecond);
BENCHMARK(forwardKinematics)->Arg(200)->Arg(2'000)->Arg(20'000)->Unit(benchmark::kMillisecond);
BENCHMARK_MAIN();
