#include "core/formats/common/files.hpp"
#include "core/math/euler_curve.hpp"
#include "tests/core/io/exchange/exported.hpp"
#include "tests/support/random.hpp"

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

/// BVH states no unit.
Opened throughBvh(const Character& character)
{
    Opened back = exportedAs(character, "out.bvh");
    back.character.space = {.metresPerUnit = 0.01};
    return back;
}

/// The most that any rotation channel changes from one frame to the next.
double greatestStepDegrees(const Character& character)
{
    const auto& frames = std::get<FrameMotion>(*character.clips[ClipIndex()].motion);
    float step = 0;
    for (const std::vector<Channel>& track : frames.tracks)
        for (const Channel& channel : track)
            for (std::size_t at = frames.columns + channel.column; at < frames.values.size(); at += frames.columns)
                if (channel.type == Channel::Type::RotationDegrees)
                    step = std::max(step, std::abs(frames.values[at] - frames.values[at - frames.columns]));
    return step;
}

} // namespace

TEST_CASE("Euler angles in any order give their rotation back, in gimbal lock too", "[exchange][property]")
{
    std::mt19937 random(GENERATE(range(0U, 20U)));
    AxisOrder order{0, 1, 2};
    do {
        const auto rotationOf = [&](const Vec3& degrees) {
            Quat turn = Quat::Identity();
            for (const int axis : order)
                turn *= rotationAbout(Vec3::Unit(axis), toRadians(degrees[axis]));
            return Mat3(turn.toRotationMatrix());
        };
        Vec3 degrees = 700 * randomVector(random);
        CHECK(nearestEulerDegrees(rotationOf(degrees), order, degrees + Vec3(1, -1, 1)).isApprox(degrees, 1e-6));
        degrees[order[1]] = 90;
        CHECK(rotationOf(nearestEulerDegrees(rotationOf(degrees), order, Vec3::Zero()))
                  .isApprox(rotationOf(degrees), 1e-6));
    } while (std::ranges::next_permutation(order).found);
}

TEST_CASE("A BVH puts every joint where the clip has it, whatever the bones' axes and scale", "[exchange][bvh]")
{
    Character figure = flailingFigure(GENERATE(range(0U, 3U)));
    figure.space = {.up = Vec3::UnitZ(), .front = -Vec3::UnitY(), .metresPerUnit = 0.5, .groundHeight = 1};
    Bone& chest = figure.skeleton[boneNamed(figure, "Chest")];
    chest.parentFromBone.scale = chest.source.saved.scale = GENERATE(Vec3(1, 1, 1), Vec3(-1.5, 0.7, 1.2));
    const Character back = throughBvh(figure).character;

    CHECK(back.clips[ClipIndex()].duration == Approx(1));
    for (const double seconds : {0.0, 0.3, 0.5, 1.0})
        CHECK(jointError(figure, back, seconds) < 1e-4);
}

TEST_CASE("A BVH's curves do not jump through a somersault about any axis", "[exchange][bvh]")
{
    const Vec3 axis = GENERATE(Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1), Vec3(1, 0.02, 0).normalized());
    Character figure = mappedFigure();
    KeyedMotion motion{.tracks = std::vector<KeyedTrack>(1)};
    for (int key = 0; key <= 60; ++key) {
        const Quat turn =
            rotationAbout(axis, toRadians(12 * key)) * figure.skeleton[BoneIndex()].parentFromBone.rotation;
        motion.tracks[0].rotation.times.edit().push_back(key / 30.0);
        motion.tracks[0].rotation.values.push_back(turn.cast<float>());
    }
    figure.clips.add({"Roll", 2, std::make_shared<const Motion>(motion), {BoneIndex()}});

    CHECK(greatestStepDegrees(throughBvh(figure).character) == Approx(12).margin(0.1));
}

TEST_CASE("A BVH has one root, one clip and names of one word, and says so", "[exchange][bvh]")
{
    Character figure = flailingFigure(1);
    figure.skeleton[boneNamed(figure, "Hand_R")].name = "Hand L";
    figure.skeleton.add(makeBone("Prop {1}", std::nullopt, {Vec3(1, 0, 0)}));
    figure.boneSettings.add({});
    figure.clips.add(figure.clips[ClipIndex()]);
    const auto [back, losses] = throughBvh(figure);

    CHECK(back.skeleton[BoneIndex()].name == "Root_2");
    CHECK(posedAt(back, 0.5)[boneNamed(back, "Prop__1_")].translation().isApprox(Vec3(1, 0, 0)));
    CHECK(findBone(back.skeleton, "Hand_L_2"));
    CHECK_THAT(messagesOf(losses), Contains("BVH has only one") && Contains("only 'Flail' of the 2") &&
                                       Contains("'Prop__1_'") && Contains("the crowd description"));
}

TEST_CASE("A BVH of a character with no clip holds its rest pose", "[exchange][bvh]")
{
    const Character figure = mappedFigure(2);
    CHECK(jointError(figure, throughBvh(figure).character, 0.0) < 1e-5);
}

TEST_CASE("A cancelled export leaves the old file whole", "[exchange]")
{
    const ScratchFolder folder;
    const auto file = folder.write(GENERATE("out.bvh", "out.fbx", "out.usda", "out.glb", "out.gcha"), "old");
    CHECK(saveCharacter(smilingHuman(), file, Progress({}, [] { return true; })).error().severity ==
          Severity::Cancelled);
    CHECK(readFile(file).value() == "old");
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}
