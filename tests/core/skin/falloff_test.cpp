#include "core/project/validate.hpp"
#include "core/rig/renumber.hpp"
#include "core/skin/auto_skin.hpp"
#include "core/skin/falloff.hpp"
#include "core/skin/point_tree.hpp"
#include "core/skin/skin_edits.hpp"
#include "core/skin/skin_rules.hpp"
#include "core/skin/worked_skin.hpp"
#include "tests/core/skin/skin_shapes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/update.hpp"

#include <random>

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

Approx about(double value)
{
    return Approx(value).margin(1e-5);
}

Vec3 onTop(double x)
{
    return {x, 1.1, 0};
}

std::vector<Vec3f> scatteredPoints(std::mt19937& random, std::size_t count)
{
    std::uniform_real_distribution<float> any(-1, 1);
    std::vector<Vec3f> points(count);
    for (Vec3f& point : points)
        point = {any(random), any(random), 0.3F * any(random)};
    return points;
}

Status reweigh(Character& character, const std::function<void(Weighting&)>& change)
{
    Weighting weighting = weightingOf(character, "tube");
    change(weighting);
    return setWeighting(character, weighting);
}

} // namespace

TEST_CASE("A capsule's weight is 1 inside its inner shape, 0 outside its outer, and follows the curve between",
          "[falloff]")
{
    // Two long, so the default radii are 0.7 and 0.21, and a quarter of the way across is at 0.3325.
    const CapsuleField field({Vec3::Zero(), Vec3(0, 0, 2)});
    const FalloffProfile cubic({});
    CHECK(field.weightAt({0.2F, 0, 1}, cubic) == 1);
    CHECK(field.weightAt({0.71F, 0, 1}, cubic) == 0);
    CHECK(field.weightAt({0.3325F, 0, 1}, cubic) == about(27.0 / 32));
    CHECK(field.weightAt({0, 0, -0.3325F}, cubic) == about(27.0 / 32));
    CHECK(field.weightAt({0, 0.3325F, 1}, FalloffProfile({FalloffType::Linear})) == about(0.75));
    CHECK(field.weightAt({0, 0, 2.3325F}, FalloffProfile({FalloffType::Channel, {{0.25, 0.1}}})) == about(0.1));
    CHECK(1 - cubic(0.001F) < 1e-5);
    CHECK(cubic(0.999F) < 1e-5);
}

TEST_CASE("Each end of a capsule has its own radii and cap", "[falloff]")
{
    const CapsuleField field({Vec3::Zero(), Vec3::UnitZ(), {.outer = 0.2, .inner = 0, .cap = 0}, {0.6, 0.5, 2}});
    const FalloffProfile linear({FalloffType::Linear});
    CHECK(field.weightAt({0.275F, 0, 0.5F}, linear) == about(0.5)); // Between radii of 0.15 and 0.4.
    CHECK(field.weightAt({0, 0, -0.001F}, linear) == 0);
    CHECK(field.weightAt({0, 0, 1.9F}, linear) == about(0.5)); // Between 0.6 and 1.2 past the end.
}

TEST_CASE("A channel stays between its points", "[falloff]")
{
    const FalloffProfile channel({FalloffType::Channel, {{0.1, 0.98}, {0.2, 0.1}, {0.7, 0.1}}});
    for (int step = 0; step < 100; ++step)
        CHECK(channel(static_cast<float>(step + 1) / 100) <= channel(static_cast<float>(step) / 100) + 1e-6F);
    CHECK(channel(0.45F) == about(0.1));
}

TEST_CASE("The grid gives the weights that trying every capsule gives", "[falloff][property]")
{
    std::mt19937 random(GENERATE(1U, 2U, 3U));
    const std::vector<Vec3f> points = scatteredPoints(random, 5000);
    std::vector<FalloffCapsule> capsules;
    for (const Vec3f& pivot : scatteredPoints(random, 25))
        capsules.push_back(
            {pivot.cast<double>(), (pivot + 0.4F * scatteredPoints(random, 1)[0]).cast<double>(), {}, {0.5, 0.6, 2.5}});
    const std::vector<CapsuleField> fields(capsules.begin(), capsules.end());
    const FalloffProfile profile({});

    const FalloffWeights found = falloffWeights(points, capsules, {}, Unreached::ToNearest);

    std::vector<std::uint32_t> unreached;
    float worst = 0;
    for (std::uint32_t vertex = 0; vertex < points.size(); ++vertex) {
        Eigen::VectorXf weights(fields.size());
        Eigen::VectorXf distances(fields.size());
        for (Eigen::Index i = 0; const CapsuleField& field : fields) {
            weights[i] = field.weightAt(points[vertex], profile);
            distances[i++] = field.distanceTo(points[vertex]);
        }
        if (weights.sum() == 0) {
            unreached.push_back(vertex);
            weights = (distances.array() == distances.minCoeff()).cast<float>();
        }
        weights /= weights.sum();
        for (const Influence& influence : found.weights[vertex])
            weights[influence.joint] -= influence.weight;
        worst = std::max(worst, weights.cwiseAbs().maxCoeff());
    }
    CHECK(worst < 1e-5);
    CHECK(found.unreached == unreached);
    CHECK(unreached.size() > 500);
    CHECK(unreached.size() < 4800);
}

TEST_CASE("The point tree finds the nearest point within reach", "[falloff][property]")
{
    std::mt19937 random(GENERATE(1U, 2U));
    const std::vector<Vec3f> points = scatteredPoints(random, 700);
    const PointTree tree(points);
    for (const Vec3f& probe : scatteredPoints(random, 200)) {
        const auto nearest =
            std::ranges::min_element(points, {}, [&](const Vec3f& point) { return (point - probe).norm(); });
        const auto place = static_cast<std::uint32_t>(nearest - points.begin());
        CHECK(tree.nearest(probe, 0.07F) == ((*nearest - probe).norm() < 0.07F ? std::optional(place) : std::nullopt));
    }
}

TEST_CASE("Falloff weights are normalised across bones, and are the mesh's own", "[falloff]")
{
    Character arm = skinnedArm();
    CHECK(weightAt(arm, onTop(0.5), "Upper") == 1);
    CHECK(weightAt(arm, onTop(1), "Upper") == about(0.5));
    // 0.1 past the elbow and 0.1 out: 1 for Lower, and for Upper (0.35 - 0.1 root 2) / 0.245.
    REQUIRE(setFalloffCurve(arm, {FalloffType::Linear}));
    update(arm);
    CHECK(weightAt(arm, onTop(1.1), "Upper") == about(0.851341 / 1.851341));
    CHECK(unskinnedMeshes(arm).empty());
}

TEST_CASE("Vertices that no capsule reaches are reported, and can go to the nearest bone", "[falloff]")
{
    Character arm = skinnedArm();
    REQUIRE(
        editBoneSkinning(arm, std::array{boneNamed(arm, "Hand")}, [](BoneSkinning& own) { own.hasFalloff = false; }));
    update(arm);
    CHECK(unreachedVertices(arm, arm.meshes[0]).size() == 56); // Seven rings of eight, from 2.4 on.
    CHECK_THAT(messagesOf(validate(arm)), Contains("mesh 'tube': no capsule reaches 56 of its vertices"));
    CHECK(weightAt(arm, onTop(3), "Lower") == 0);

    REQUIRE(reweigh(arm, [](Weighting& own) { own.unreachedToNearest = true; }));
    update(arm);
    CHECK(weightAt(arm, onTop(3), "Lower") == 1);
    CHECK(skinProblems(arm).empty());
}

TEST_CASE("Weights can be smoothed, pruned and capped, and come back when that is taken off", "[falloff]")
{
    Character arm = skinnedArm();
    REQUIRE(editBoneSkinning(arm, includedBones(arm), [](BoneSkinning& own) {
        own.atPivot = own.atEnd = {0.12, 1, 1};
    }));
    update(arm);
    REQUIRE(weightAt(arm, onTop(1.1), "Upper") == 0);

    // Two of its six neighbours are on the elbow's ring, where Upper has a half.
    REQUIRE(reweigh(arm, [](Weighting& own) { own.smoothingPasses = 1; }));
    update(arm);
    CHECK(weightAt(arm, onTop(1.1), "Upper") == about(1.0 / 12));
    REQUIRE(reweigh(arm, [](Weighting& own) { own.pruneBelow = 0.1; }));
    update(arm);
    CHECK(weightAt(arm, onTop(1.1), "Lower") == 1);
    CHECK(weightAt(arm, onTop(1), "Lower") == about(0.5));
    REQUIRE(reweigh(arm, [](Weighting& own) { own.bonesPerVertex = 1; }));
    update(arm);
    CHECK(arm.meshes[0].geometry->influencesPerVertex == 1);

    REQUIRE(setWeighting(arm, {"tube"}));
    update(arm);
    CHECK(unskinnedMeshes(arm) == std::vector<std::string>{"tube"});
    CHECK(arm.meshes[0].joints.size() == 1);
}

TEST_CASE("Mirroring gives one side the other's weights, on the twin bones", "[falloff]")
{
    Character figure = mappedFigure(3);
    const Vec3 knee = restInCharacter(figure)[boneNamed(figure, "Shin_L")].translation();
    const Vec3 flip(-1, 1, 1);
    addObj(figure, "tube", boxObj(knee, 0.02) + boxObj(knee.cwiseProduct(flip), 0.02));
    const std::array bones{boneNamed(figure, "Thigh_L"), boneNamed(figure, "Shin_L")};
    REQUIRE(editBoneSkinning(figure, bones, [](BoneSkinning& own) { own.hasFalloff = true; }));
    update(figure);
    REQUIRE(
        setWeighting(figure, {.mesh = "tube", .origin = WeightOrigin::Falloff, .mirror = WeightMirror::LeftToRight}));
    update(figure);

    const Vec3 corner = knee + Vec3::Constant(0.02);
    CHECK(weightAt(figure, corner, "Shin_L") > 0.2);
    CHECK(weightAt(figure, corner.cwiseProduct(flip), "Shin_R") == about(weightAt(figure, corner, "Shin_L")));
    CHECK(weightAt(figure, corner.cwiseProduct(flip), "Thigh_R") == about(weightAt(figure, corner, "Thigh_L")));
}

TEST_CASE("Skinning automatically leaves no vertex behind, however fat the mesh", "[falloff]")
{
    Character arm = bareArm();
    addObj(arm, "tube", tubeObj() + boxObj({2.5, 1, 0}, 0.45));
    REQUIRE(skinAutomatically(arm, "tube"));
    update(arm);
    CHECK(weightAt(arm, onTop(0.3), "Upper") == 1);
    CHECK(weightAt(arm, onTop(1), "Lower") == Approx(0.5).margin(0.1));
    CHECK(weightAt(arm, {2.95, 1.45, 0.45}, "Hand") > 0.8);
    CHECK(skinProblems(arm).empty());
    CHECK_THAT(errorOf(skinAutomatically(arm, "hat")), Contains("no mesh 'hat'"));
}

TEST_CASE("Evaluating again changes nothing until a bone does, and then follows it", "[falloff]")
{
    Character arm = skinnedArm();
    const Character before = arm;
    update(arm);
    CHECK(arm.meshes == before.meshes);

    // Without Lower, Upper runs to the wrist.
    Skeleton shorter;
    shorter.add(arm.skeleton[BoneIndex{0}]);
    shorter[shorter.add(makeBone("Hand", BoneIndex{0}, {Vec3(2, 0, 0)}))].endInBone = Vec3::UnitX();
    replaceSkeleton(arm, shorter, matchByName(arm.skeleton, shorter));
    update(arm);
    CHECK(weightAt(arm, onTop(1.5), "Upper") == 1);
    CHECK(weightAt(arm, onTop(2.9), "Hand") == 1);
    CHECK(arm.meshes.size() == 1);
}

TEST_CASE("Sizes out of range are refused", "[falloff]")
{
    Character arm = skinnedArm();
    const auto resize = [&](FalloffEnd end) {
        return editBoneSkinning(arm, includedBones(arm), [&](BoneSkinning& own) { own.atEnd = end; });
    };
    CHECK(resize({1000, 1, 1}));
    CHECK_FALSE(resize({1000.1, 1, 1}));
    CHECK_FALSE(resize({1, 1.01, 1}));
    CHECK_FALSE(setFalloffCurve(arm, {FalloffType::Channel, {{0.5, 0.5}, {0.5, 0.2}}}));
    CHECK_FALSE(setWeighting(arm, {"tube", WeightOrigin::OneBone}));
}

TEST_CASE("A Boolean Cutter is warned of when it is open or has inner faces", "[cutter]")
{
    const auto problemsWith = [](const std::string& obj) {
        Character arm = skinnedArm();
        const BoneIndex cutter = arm.skeleton.add(makeBone("Cutter", BoneIndex{0}, {}));
        arm.boneSettings.resize(4);
        addObj(arm, "knife", obj);
        REQUIRE(setWeighting(arm, {"knife", WeightOrigin::OneBone, cutter}));
        update(arm);
        REQUIRE(editBoneSkinning(arm, std::array{cutter}, [](BoneSkinning& own) { own.booleanCutter = true; }));
        update(arm);
        return messagesOf(skinProblems(arm));
    };
    const std::string box = boxObj({0, 0, 0}, 1);
    CHECK(problemsWith(box).empty());
    CHECK(problemsWith(box + boxObj({3, 0, 0}, 1)).empty());
    CHECK_THAT(problemsWith(replacedOnce(box, "f -8 -6 -5 -7\n", "")), Contains("open along 4 edges"));
    CHECK_THAT(problemsWith(box + "f 1 2 8 7\n"), Contains("inner faces"));
    CHECK_THAT(problemsWith(box + boxObj({0.1, 0, 0}, 0.5)), Contains("one piece of it lies in another"));
}
