#include "core/formats/common/files.hpp"
#include "core/formats/gcha/gcha.hpp"
#include "core/formats/rigw/rigw.hpp"
#include "core/project/validate.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/project_paths.hpp"

#include <pugixml.hpp>

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

/// Its limbs are named A to E: a left arm, two legs, a tail and a head. The right leg's mirror index is wrong.
std::string version4()
{
    return valueOf(readFile(sourceFolder / "tests/core/io/gcha/version4.gcha"));
}

std::string version6()
{
    const std::string text = replacedOnce(version4(), R"(Version="4")", R"(Version="6")");
    return replacedOnce(replacedOnce(text, R"(<assetManager pointerID="2">)", ""), "</assetManager>", "");
}

Result<Opened> parseChanged(std::string_view from, std::string_view to)
{
    return parseGcha(replacedOnce(version4(), from, to), "extra.gcha");
}

} // namespace

TEST_CASE("Versions 4 and 6 of .gcha open and what they do not store is inferred", "[gcha]")
{
    const Opened opened = valueOf(parseGcha(GENERATE(version4(), version6()), "extra.gcha"));
    const Character& extra = opened.character;
    const MappingNode& arm = nodeNamed(extra, "A");

    CHECK(messagesOf(validate(extra)).empty());
    CHECK(extra.space.metresPerUnit == 0.01);
    CHECK(chainNames(extra, arm.auxiliary) == "ClavicleL");
    CHECK(chainNames(extra, arm.extension) == "ArmL ForearmL HandL");
    CHECK(arm.extension->normalInFirst == Vec3(0, -1, 0));
    CHECK(arm.kind == LimbKind::Arm);
    CHECK(arm.side == Side::Left);
    CHECK(arm.parent == nodeNamed(extra, "Back").id);
    CHECK(nodeNamed(extra, "Finger").parent == arm.id);
    CHECK(nodeNamed(extra, "C").parent == nodeNamed(extra, "Pelvis").id);
    CHECK(nodeNamed(extra, "C").twin == nodeNamed(extra, "B").id);
    CHECK(nodeNamed(extra, "D").kind == LimbKind::Tail);
    CHECK(nodeNamed(extra, "E").kind == LimbKind::Head);
    CHECK(nodeNamed(extra, "D").position != nodeNamed(extra, "E").position);
    const BonePhysics& hips = extra.boneSettings[BoneIndex{0}].physics.value();
    CHECK(hips.shape.halfExtents == Vec3(12, 12, 12));
    CHECK(hips.friction == 0.5);
    CHECK_THAT(messagesOf(opened.warnings), Contains("limb 'C': its mirror index") && Contains("13 of the bones"));
}

TEST_CASE("What the editor does not edit in a .gcha is written back even by way of a project", "[gcha]")
{
    const Character opened = valueOf(parseGcha(GENERATE(version4(), version6()), "extra.gcha")).character;
    Character extra = valueOf(parseProject(valueOf(projectText(opened, "extra.rigw")), "extra.rigw")).character;
    findNode(extra.mapping, nodeNamed(extra, "A").id)->name = "Z";

    pugi::xml_document document;
    REQUIRE(document.load_string(valueOf(gchaText(extra, "again.gcha")).text.c_str()));
    const auto at = [&](const char* path) { return pugi::xpath_query(path).evaluate_string(document); };

    CHECK(at("/*/@Version") == "7");
    CHECK(at("count(//assetManager)") == "0");
    CHECK(at("/*/*/shadingGroups/element/name/@value") == "wool & silk");
    CHECK(at("count(/*/*/meshAssets/element/clothAsset/filename)") == "1");
    CHECK(at("//studioLook/gloss/@value") == "0.25");
    CHECK(at("//studioNotes/look/@pointerID = //studioLook/@pointerID") == "true");
    CHECK(at("//*[name/@value='Skull']/studioTag/@value") == "face");
    CHECK(at("//studioNotes/eyes/@pointerID = //*[name/@value='Skull']/@pointerID") == "true");
    CHECK(at("//skeletonDescription/name/@value") == "ExtraSkeleton");
    CHECK(at("//squashStretchWeightsArray/element[@index=1]/@value") == "0.75");
    // The renamed arm has gone from first to last, and taken its values along.
    CHECK(at("//groundHeightArray/element[@index=0]/@value") == "1.5");
    CHECK(at("//limbBones/element[@index=4]/extensionComputeFullExtentLength/@value") == "0");
    CHECK(valueOf(parseGcha(valueOf(gchaText(extra, "a.gcha")).text, "a.gcha")).character.skeleton == extra.skeleton);
}

TEST_CASE("A mistake in a .gcha's mapping is a warning with its line", "[gcha]")
{
    const auto [from, to, expected] = GENERATE(table<std::string, std::string, std::string>({
        {R"(<lastExtension value="7")", R"(<lastExtension value="10")", "bones 5 to 10 are no chain"},
        {R"(<lastExtension value="7")", R"(<lastExtension value="99999999999")", "not a whole number"},
        {R"(<pelvisBoneIndex value="0")", R"(<pelvisBoneIndex value="14")", "names no bone"},
        {R"(y="-216")", R"(y="0")", "IK normal is missing or zero"},
        {R"(<bodyShape value="3")", R"(<bodyShape value="4")", "<bodyShape> is 4"},
        {R"(<name value="Skull")", R"(<name value="Neck")", "now 'Neck_2'"},
        {R"(value="E")", R"(value="Back")", "now 'Back_2'"},
        {R"(<specificBoneIndex value="3")", R"(<specificBoneIndex value="2")", "numbered in order"},
        {R"(<frontAxis x="0" y="0" z="1")", R"(<frontAxis x="0" y="1" z="0")", "square to the up axis"},
        {"<children/>", R"(<children><element index="0" pointerID="100"/></children>)", "child of several"},
        {R"(Version="4")", R"(Version="9")", "may be misread"},
    }));

    const Opened opened = valueOf(parseChanged(from, to));

    CHECK(checkIntegrity(opened.character));
    CHECK_THAT(messagesOf(opened.warnings), Catch::Matches("[^]*extra.gcha: line \\d+: .*" + expected + "[^]*"));
}

TEST_CASE("A .gcha whose skeleton cannot be trusted is refused", "[gcha]")
{
    CHECK_THAT(errorOf(parseChanged(R"(y="35")", R"(y="3S")")),
               Catch::Matches(R"(extra.gcha: line \d+, bone 'Neck': y of <relativePos> is '3S', not a number)"));
    CHECK_THAT(errorOf(parseChanged(R"(y="35")", R"(y="nan")")), Contains("not a number"));
    CHECK_THAT(errorOf(parseGcha("<svg/>", "extra.gcha")), Contains("not a .gcha"));

    const std::string text = version4();
    for (std::size_t length = 0; length + 2 < text.size(); length += 37)
        CHECK_THAT(errorOf(parseGcha(text.substr(0, length), "extra.gcha")), Contains("extra.gcha: line "));

    std::string nested;
    for (const char* tag : {"<a>", "</a>"})
        for (int i = 0; i < 100'000; ++i)
            nested += tag;
    CHECK_THAT(errorOf(parseChanged("<geometryAssets/>", nested)), Contains("deeper than the limit"));
}

TEST_CASE("An entity in a .gcha is not expanded", "[gcha]")
{
    const std::string text = R"(<!DOCTYPE XMLSerialization [<!ENTITY big "expanded">]>)" +
                             replacedOnce(version4(), R"(value="Extra")", R"(value="&big;")");
    CHECK(valueOf(parseGcha(text, "extra.gcha")).character.name == "&big;");
}

TEST_CASE("A .gcha survives a text editor", "[gcha]")
{
    const Character clean = valueOf(parseGcha(version4(), "extra.gcha")).character;
    std::string windows = R"(<?xml version="1.0" encoding="utf-16"?>)";
    for (const char letter : version4())
        windows += letter == '\n' ? "\r\n  " : std::string(1, letter);
    std::string wide = "\xFE\xFF";
    for (const char letter : windows)
        wide += {'\0', letter};

    for (const std::string& text : {windows, "\xEF\xBB\xBF" + windows, wide}) {
        Character read = valueOf(parseGcha(text, "extra.gcha")).character;
        CHECK(*read.carriedGcha == *clean.carriedGcha);
        read.carriedGcha = clean.carriedGcha;
        CHECK(read == clean);
    }
}
