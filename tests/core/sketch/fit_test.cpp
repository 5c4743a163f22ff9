#include "core/character/skinning.hpp"
#include "core/mapping/detect/auto_map.hpp"
#include "core/project/validate.hpp"
#include "core/sketch/figure.hpp"
#include "core/sketch/fit_to_sketch.hpp"
#include "core/sketch/sketch_edits.hpp"
#include "tests/core/sketch/drawings.hpp"
#include "tests/support/bodies.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"

using namespace rigwright;
using namespace rigwright::test;

namespace {

/// A raised arm of 0.25 and 0.5, and a straight leg of 1.25.
Character withSketch(Character rig)
{
    Sketch& drawn = rig.sketch.edit();
    sketch::addStroke(drawn, StrokeKind::Spine, spineDrawnDownward);
    sketch::addStroke(drawn, StrokeKind::Limb, {{0, 1.46}, {0.25, 1.46}, {0.55, 1.86}});
    sketch::addStroke(drawn, StrokeKind::Limb, {{0, 0.95}, {0.35, -0.25}});
    return rig;
}

/// From each joint of a limb to the next.
std::vector<Vec3> segmentsOf(const Character& character, std::string_view limb)
{
    const ModelPose rest = restInCharacter(character);
    const auto joints = ikJointsOf(character.skeleton, character.mapping, nodeNamed(character, limb).extension);
    std::vector<Vec3> segments;
    for (std::size_t i = 1; i < joints.size(); ++i)
        segments.emplace_back(rest[joints[i]].translation() - rest[joints[i - 1]].translation());
    return segments;
}

/// The middle of the skin that a limb's last bone leads, measured from that bone's joint.
Vec3 skinAtEndOf(const Character& character, std::string_view limb)
{
    const BoneIndex last = nodeNamed(character, limb).extension->last;
    const ModelPose rest = restInCharacter(character);
    Vec3 sum = Vec3::Zero();
    double count = 0;
    for (const Mesh& mesh : character.meshes) {
        const std::vector<Vec3> skin = skinnedPositions(mesh, rest, characterFromSource(character.space));
        for (std::size_t vertex = 0; vertex < skin.size(); ++vertex) {
            if (mesh.joints[mesh.geometry->influencesOf(vertex).front().joint].bone == last) {
                sum += skin[vertex];
                ++count;
            }
        }
    }
    return sum / count - rest[last].translation();
}

double ankleHeightOf(const Character& character)
{
    return restInCharacter(character)[nodeNamed(character, "LeftLeg").extension->last].translation().y();
}

} // namespace

TEST_CASE("Rigs of every make take a sketch's proportions or pose, and their skin follows", "[sketch][fit]")
{
    const auto isWhole = [](const Body& each) {
        return each.name != "blocks" && each.name != "one arm" && each.name != "mermaid";
    };
    const Body body = GENERATE_COPY(filter(isWhole, from_range(humanBodies())));
    CAPTURE(body.name);
    Character rig = withSketch(body.character);
    autoMap(rig);

    Character sized = rig;
    CHECK(valueOf(fitToSketch(sized, SketchFit::Lengths)).empty());
    const std::vector<Vec3> arm = segmentsOf(sized, "RightArm");
    const std::vector<Vec3> leg = segmentsOf(sized, "LeftLeg");
    CHECK(arm.at(1).norm() / arm.at(0).norm() == Approx(2).epsilon(1e-3));
    CHECK((leg.at(0).norm() + leg.at(1).norm()) / arm.at(0).norm() == Approx(5).epsilon(0.01));
    CHECK(angleBetween(arm.at(1), segmentsOf(rig, "RightArm").at(1)) < 1e-4);
    CHECK(ankleHeightOf(sized) == Approx(ankleHeightOf(rig)).margin(1e-4));

    Character posed = rig;
    valueOf(fitToSketch(posed, SketchFit::Directions));
    const Vec3 forearm = segmentsOf(posed, "RightArm").at(1);
    CHECK(angleBetween(forearm, {-3, 4, 0}) < 1e-3);
    CHECK(forearm.norm() == Approx(segmentsOf(rig, "RightArm").at(1).norm()));

    for (const Character& fitted : {sized, posed}) {
        CHECK(errorOf(checkIntegrity(fitted)) == "no error");
        if (const double before = skinAtEndOf(rig, "RightArm").norm(); std::isfinite(before))
            CHECK(skinAtEndOf(fitted, "RightArm").norm() == Approx(before).margin(0.02));
    }
}

TEST_CASE("A creature that is nothing like the sketch stays sound when it is fitted", "[sketch][fit]")
{
    const Body body = GENERATE(from_range(allBodies()));
    CAPTURE(body.name);
    Character rig = withSketch(body.character);
    autoMap(rig);
    for (const SketchFit fit : {SketchFit::Lengths, SketchFit::Directions})
        valueOf(fitToSketch(rig, fit));
    CHECK(errorOf(checkIntegrity(rig)) == "no error");
}

TEST_CASE("Fitting says what it lacks", "[sketch][fit]")
{
    Character rig = mappedFigure();
    CHECK(errorOf(fitToSketch(rig, SketchFit::Directions)) == "draw the spine first");
    rig = withSketch(rig);
    sketch::addStroke(rig.sketch.edit(), StrokeKind::Limb, {{0, 1.4}, {0.5, 1.2}});
    CHECK_THAT(messagesOf(valueOf(fitToSketch(rig, SketchFit::Directions))), Catch::Contains("no limb for 'LeftArm2'"));
    CHECK_FALSE(canFitToSketch(makeFigure(*rig.sketch)));
}
