#include "core/character/skinning.hpp"
#include "core/formats/hanim/read/read_hanim.hpp"
#include "core/hanim/hanim_settings.hpp"
#include "core/io/open_character.hpp"
#include "core/pose/poser.hpp"
#include "tests/core/io/hanim/hanim_files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/scratch_folder.hpp"

#include <fmt/format.h>

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

Opened opened(const std::string& text)
{
    return valueOf(readHanim(text, "post.x3d"));
}

std::string refusalOf(const std::string& text)
{
    return errorOf(readHanim(text, "post.x3d"));
}

Posed posedAt(const Character& character, std::string_view clip, double seconds)
{
    const auto found = std::ranges::find(character.clips, clip, &Clip::name);
    REQUIRE(found != character.clips.end());
    return Poser(character).pose({.clip = ClipTime{static_cast<ClipIndex>(found - character.clips.begin()), seconds}});
}

Vec3 tipOfPost(const Character& character, const ModelPose& pose)
{
    const BoneIndex upper = boneNamed(character, "vl5");
    return pose[upper] * character.skeleton[upper].endInBone.value();
}

bool near(const Vec3& a, const Vec3& b)
{
    return (a - b).norm() < 1e-5;
}

bool hasVertex(const Mesh& mesh, const ModelPose& pose, const Vec3& point)
{
    return std::ranges::any_of(skinnedPositions(mesh, pose, Affine::Identity()),
                               [&](const Vec3& vertex) { return near(vertex, point); });
}

/// The post with this geometry in place of its box.
Geometry geometryOf(std::string_view node)
{
    return *opened(replacedOnce(postX3d(), "<Box size='0.2 1 0.2'/>", node)).character.meshes.front().geometry;
}

/// Positive where the triangles face +Z.
double areaOf(const Geometry& geometry, bool signedArea = true)
{
    double area = 0;
    for (const auto& [a, b, c] : geometry.triangles) {
        const double own =
            (geometry.positions[b] - geometry.positions[a]).cross(geometry.positions[c] - geometry.positions[a]).z() /
            2;
        area += signedArea ? own : std::abs(own);
    }
    return area;
}

} // namespace

TEST_CASE("A figure reads the same in each encoding, gzipped or not", "[hanim]")
{
    const std::string classic = replacedOnce(postVrml(), "#VRML V2.0 utf8",
                                             "#X3D V3.3 utf8\nPROFILE Immersive COMPONENT H-Anim:1 META \"a\" \"b\"");
    const auto [name, bytes] = GENERATE_COPY(table<std::string, std::string>({{"post.x3d", postX3d()},
                                                                              {"post.wrl", postVrml()},
                                                                              {"post.x3dv", classic},
                                                                              {"post.x3dz", gzipped(postX3d())},
                                                                              {"packed.WRL", gzipped(postVrml())}}));
    CAPTURE(name);
    const ScratchFolder folder;
    const auto [character, warnings] = valueOf(readCharacter(folder.write(name, bytes)));

    CHECK(messagesOf(warnings).empty());
    REQUIRE(character.skeleton.size() == 2);
    CHECK(near(tipOfPost(character, restInCharacter(character)), {0, 3, 0}));
    CHECK(character.hanim->names == std::vector<JointNaming>{{BoneIndex{0}, "humanoid_root"}, {BoneIndex{1}, "vl5"}});

    const Posed bent = posedAt(character, "Bend", 2);
    CHECK(near(tipOfPost(character, bent.bones), {-1, 2, 0}));
    REQUIRE(character.meshes.size() == 2);
    const Mesh& box = character.meshes[0];
    const Mesh& skin = character.meshes[1];
    CHECK(box.name == "l5");
    CHECK(character.materials[box.material.value()].colour == Colour{1, 0, 0});
    CHECK(hasVertex(box, bent.bones, {-1, 2.1, 0.1}));
    CHECK(hasVertex(skin, bent.bones, {0.5, 2.5, 0})); // Half on each joint.
    CHECK(skin.geometry->blendShapes.at(0).name == "swell");
    CHECK(applyBlendShapes(*skin.geometry, posedAt(character, "Bend", 1).blendShapeWeights[1]).positions[2] ==
          Vec3f(0, 3, 0.5F));
}

TEST_CASE("HAnimMotion's rows are BVH's, with positions added to the centre", "[hanim]")
{
    const Character character = opened(postX3d()).character;
    CHECK(character.clips[ClipIndex{}].duration == 0.5);
    CHECK(near(tipOfPost(character, posedAt(character, "Hop", 0.5).bones), {0, 6, 1})); // X turns first.

    const Character partly =
        opened(replacedOnce(postX3d(), "name='Hop'", "name='Hop' channelsEnabled='true false true true true false'"))
            .character;
    CHECK(near(tipOfPost(partly, posedAt(partly, "Hop", 0.5).bones), {-1, 2, 0}));
}

TEST_CASE("Only the frames that an HAnimMotion plays are its clip", "[hanim]")
{
    const Character character = opened(replacedOnce(postX3d(), "name='Hop'", "name='Hop' startFrame='1'")).character;
    CHECK(near(tipOfPost(character, posedAt(character, "Hop", 0).bones), {0, 6, 1}));
    CHECK_THAT(messagesOf(opened(replacedOnce(postX3d(), "name='Hop'", "name='Hop' frameIncrement='2'")).warnings),
               Contains("frameIncrement"));
}

TEST_CASE("Keys beyond the end of a cycle do not lengthen its clip", "[hanim]")
{
    const auto lengths = [](const std::string& text) {
        std::vector<double> seconds;
        std::ranges::transform(opened(text).character.clips, std::back_inserter(seconds), &Clip::duration);
        return seconds;
    };
    CHECK(lengths(replacedOnce(postX3d(), "key='0 1'", "key='0 2'")) == lengths(postX3d()));
}

TEST_CASE("Transforms above the joints, units and a joint's scale orientation count", "[hanim]")
{
    const auto tipWith = [](std::string_view from, std::string_view to) {
        const Character character = opened(replacedOnce(postX3d(), from, to)).character;
        return tipOfPost(character, restInCharacter(character));
    };
    CHECK(near(tipWith("name='post'", "scale='2 2 2' translation='1 0 0'"), {1, 6, 0}));
    CHECK(near(tipWith("<head>", "<head><unit category='length' name='dm' conversionFactor='0.1'/>"), {0, 0.3, 0}));
    CHECK(near(tipWith("name='vl5'", "name='vl5' scale='3 1 1' scaleOrientation='0 0 1 1.5707963'"), {0, 5, 0}));
}

TEST_CASE("A skin that is bound in another pose stays put in that pose", "[hanim]")
{
    const Character character =
        opened(replacedOnce(postX3d(), "name='post'", "jointBindingPositions='0 0 0, 0 -1 0'")).character;
    CHECK(hasVertex(character.meshes[1], restInCharacter(character), {0, 2, 0}));
    CHECK(hasVertex(character.meshes[1], toModel(character.skeleton, chosenPose(character, {DetectionMode::BindPose})),
                    {0, 3, 0}));
}

TEST_CASE("In H-Anim 1.0 the joints stand outside the humanoid", "[hanim]")
{
    const Character character = opened(R"(#VRML V2.0 utf8
        DEF hanim_l_ankle Joint { center 0 1 0 children Segment { translation 0 1 0 children Shape { geometry Box {} } } }
        Humanoid { joints USE hanim_l_ankle })")
                                    .character;
    CHECK(character.hanim->names.at(0).joint == "l_talocrural");
    CHECK(hasVertex(character.meshes.at(0), restInCharacter(character), {1, 2, 1}));
}

TEST_CASE("Every way of listing faces gives the right triangles", "[hanim]")
{
    const std::string square = "<Coordinate point='0 0 0, 1 0 0, 1 1 0, 0 1 0'/>";
    const auto area = [&](std::string_view type, std::string_view fields) {
        return areaOf(geometryOf(fmt::format("<{0} {1}>{2}</{0}>", type, fields, square)));
    };
    CHECK(area("IndexedFaceSet", "coordIndex='0 1 2 3' ccw='false'") == -1);
    CHECK(area("IndexedTriangleSet", "index='0 1 2 0 2 3'") == 1);
    CHECK(area("IndexedTriangleStripSet", "index='0 1 3 2 -1'") == 1);
    CHECK(area("TriangleFanSet", "fanCount='4'") == 1);
    CHECK(area("QuadSet", "") == 1);

    const Geometry notched = geometryOf("<IndexedFaceSet convex='false' coordIndex='0 1 2 3 4'>"
                                        "<Coordinate point='2 2 0, 1 1 0, 0 2 0, 0 0 0, 2 0 0'/></IndexedFaceSet>");
    CHECK(areaOf(notched, false) == 3);

    const Geometry painted = geometryOf("<IndexedFaceSet coordIndex='0 1 2 -1 0 2 3' colorPerVertex='false' "
                                        "colorIndex='1 0'><Color color='1 0 0, 0 0 1'/>" +
                                        square + "</IndexedFaceSet>");
    CHECK(painted.colourSets.at(0).values.at(painted.triangles[0][0]) == Colour{0, 0, 1});
    CHECK(painted.colourSets.at(0).values.at(painted.triangles[1][0]) == Colour{1, 0, 0});
}

TEST_CASE("What is left out of a figure is told", "[hanim]")
{
    const auto told = [](std::string_view from, std::string_view to) {
        return messagesOf(opened(replacedOnce(postX3d(), from, to)).warnings);
    };
    CHECK_THAT(told("<Box size='0.2 1 0.2'/>", "<Extrusion/>"), Contains("'Extrusion'"));
    CHECK_THAT(told("<HAnimSite", "<Inline url='hat.x3d'/><HAnimSite"), Contains("'Inline'"));
    CHECK_THAT(told("<TimeSensor DEF='Bend'", "<Script DEF='Bend'"), Contains("motion that comes from 'Script'"));
    CHECK_THAT(told("toNode='upper'", "toNode='uper'"), Contains("no node is named 'uper'"));
    CHECK_THAT(told("skinCoordIndex='1 2'", "skinCoordIndex='1 9'"), Contains("line 6, HAnimJoint 'vl5'"));
    CHECK_THAT(told("IGNORED", "l_hip"), Contains("no joint named 'l_hip'"));
    CHECK_THAT(told("<Material", "<ImageTexture url='\"https://example.invalid/a.png\"'/><Material"),
               Contains("is not fetched"));
}

TEST_CASE("A damaged figure is refused with the place and the cause", "[hanim]")
{
    const auto xml = [](std::string_view from, std::string_view to) {
        return refusalOf(replacedOnce(postX3d(), from, to));
    };
    CHECK(xml("center='0 2 0'", "center='0 two 0'") ==
          "line 6, HAnimJoint 'vl5': 'two' in center is not a usable number");
    CHECK_THAT(xml("center='0 2 0'", "center='0 2,5 0'"), Contains("center has 4 numbers, but takes 3"));
    CHECK_THAT(xml("7 90 90", "7 90"), Contains("11 values do not make whole frames of 6 channels"));
    CHECK_THAT(xml("<HAnimSite", "<Group DEF='g'><Group USE='g'/></Group><HAnimSite"), Contains("holds itself"));
    CHECK_THAT(refusalOf(postX3d().substr(0, 600)), Contains("line ") && Contains("cut off"));
    CHECK_THAT(refusalOf(postVrml().substr(0, 600)), Contains("line ") && Contains("cut off"));
    CHECK_THAT(refusalOf(gzipped(postVrml()).substr(0, 200)), Contains("gzip"));
    CHECK_THAT(refusalOf("#VRML V2.0 utf8\nShape { geometry Box {} }"), Contains("no H-Anim joints"));
    CHECK_THAT(refusalOf("#VRML V1.0 ascii\nSeparator {}"), Contains("VRML 1.0"));

    std::string doubling = "DEF g0 Group {}";
    for (int level = 1; level < 60; ++level)
        doubling += fmt::format(" DEF g{0} Group {{ children [USE g{1} USE g{1}] }}", level, level - 1);
    CHECK_THAT(refusalOf(doubling), Contains("more nodes than the limit"));
}
