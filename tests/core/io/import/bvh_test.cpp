#include "core/character/limits.hpp"
#include "core/formats/bvh/read/read_bvh.hpp"
#include "tests/core/io/import/imported.hpp"

#include <fmt/format.h>

#include <atomic>
#include <sstream>

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

std::string armWith(std::string_view from, std::string_view to)
{
    return replaced(armBvh(), from, to);
}

void checkIsTheArm(const Imported& arm)
{
    REQUIRE(arm.names() == std::vector<std::string>{"Chest", "Shoulder", "Elbow", "Wrist"});
    CHECK_THAT(arm.position("Wrist"), IsAt(9, 1, 0));
    CHECK_THAT(arm.positionAt("Wrist", 0.5), IsAt(3.5, 14, 0));
    CHECK_THAT(arm.positionAt("Wrist", 1), IsAt(5, 7, 1.5));
    CHECK(arm.character.clips[ClipIndex{}].duration == 1);
    CHECK(arm.bone("Wrist").endInBone == Vec3(0.5, 0, 0));
}

/// The arm's header over other rows.
std::string armMoving(std::string_view rows)
{
    const std::string arm = armBvh();
    return arm.substr(0, arm.find("0.0 7.0")).append(rows);
}

std::string twoJoints(std::string_view childChannels, std::string_view rows)
{
    return fmt::format(
        "HIERARCHY\nROOT A\n{{\nOFFSET 1 1 1\nCHANNELS 1 Yposition\nJOINT B\n{{\nOFFSET 2 3 4\nCHANNELS {}\n"
        "JOINT C\n{{\nOFFSET 1 0 0\n}}\n}}\n}}\nMOTION\nFrame Time: 1\n{}",
        childChannels, rows);
}

} // namespace

TEST_CASE("A BVH file gives its joints and motion and states no unit", "[import][bvh]")
{
    const Imported arm = imported("reach.bvh", armBvh());
    checkIsTheArm(arm);
    CHECK(arm.repairs().empty());
    CHECK(arm.character.name == "reach");
    CHECK(arm.character.meshes.empty());
    CHECK_FALSE(arm.character.source.hasBindPose);
    CHECK_FALSE(arm.character.source.statedSpace.metresPerUnit);
    const Clip& clip = arm.character.clips[ClipIndex{}];
    CHECK(clip.name == "reach");
    CHECK(std::get<FrameMotion>(*clip.motion).values.back() == 450);
}

TEST_CASE("A BVH file reads the same however it was saved or typed", "[import][bvh]")
{
    const std::string arm = armBvh();
    const std::string header = arm.substr(0, arm.find("0.0 7.0"));
    const std::string rows = arm.substr(header.size());
    const std::string commas = armWith(".", ",");
    const std::string text = GENERATE_COPY(values<std::string>({
        "\xEF\xBB\xBF" + arm,
        toUtf16(arm, false),
        toUtf16(armWith("\n", "\r\n"), true),
        toUtf16(arm, false).substr(2),
        armWith("\n", "\r"),
        armWith("\n", " \t\r\n\n"),
        arm.substr(0, arm.size() - 1),
        arm + "\x1A",
        armWith(" ", "\t"),
        armWith(" ", "\u00A0"),
        armWith("-", "\u2212"),
        "Root motion, take 3\n# exported on Friday\n" + arm,
        armWith("MOTION\n", "// the rows\nmotion\n") + "# end\n",
        replaced(replaced(armWith("rotation", "ROTATION"), "OFFSET", "Offset"), "End Site", "end site Tip"),
        replaced(header, "\n", " ") + rows,
        armWith("\n{", "{"),
        armWith(": ", ":"),
        armWith(": ", " : "),
        armWith("Frames: 3\nFrame Time: 0.5", "FrameTime: .5\nFrames: 3"),
        commas,
        header + replaced(rows, " ", ", "),
        header + replaced(rows, " ", ","),
        header + replaced(replaced(rows, ".", ","), " ", ";"),
        armWith("1.5 7.0", "+15E-1 0.7e+01"),
        armWith(" -2.5", "-2.5"),
    }));
    CAPTURE(text);
    const Imported read = imported("ARM.BVH", text);
    checkIsTheArm(read);
    CHECK(read.repairs().empty());
}

TEST_CASE("BVH names keep their spaces and letters and are made unique", "[import][bvh]")
{
    CHECK(imported("a.bvh", armWith("Elbow", "Bip01 L:fore arm{1} #2")).names()[2] == "Bip01 L:fore arm{1} #2");
    CHECK(imported("a.bvh", armWith("Elbow", "肘")).names()[2] == "肘");
    CHECK(imported("a.bvh", toUtf16(armWith("Elbow", "\xC9paule"), false)).names()[2] == "Épaule");
    const Imported legacy = imported("a.bvh", armWith("Elbow", "\xC9paule"));
    CHECK(legacy.names()[2] == "Épaule");
    CHECK_THAT(legacy.repairs(), Contains("'Épaule'"));

    const Imported repeated = imported("a.bvh", replaced(armWith("Elbow", "Shoulder"), "Wrist", "Shoulder_2"));
    CHECK(repeated.names() == std::vector<std::string>{"Chest", "Shoulder", "Shoulder_3", "Shoulder_2"});
    CHECK_THAT(repeated.positionAt("Shoulder_2", 1), IsAt(5, 7, 1.5));
    CHECK_THAT(repeated.repairs(), Contains("'Shoulder_3'"));
}

TEST_CASE("BVH rows are trusted over their count", "[import][bvh]")
{
    const auto count = GENERATE(as<std::string>(), "2", "4", "0", "-1", "99999999999999");
    const Imported arm = imported("a.bvh", armWith("Frames: 3", "Frames: " + count));
    checkIsTheArm(arm);
    CHECK_THAT(arm.repairs(), Contains("but there are 3 rows"));
}

TEST_CASE("A last BVH row that is cut off is left out", "[import][bvh]")
{
    const auto tail = GENERATE(as<std::string>(), "0.0 7.0 1", "0.0 7.0 -", "0.0 1e", "0.0\n\n");
    const Imported arm = imported("a.bvh", armBvh() + tail);
    checkIsTheArm(arm);
    CHECK(arm.repairs() == "line 32: the last row is cut off, and is left out\n");
}

TEST_CASE("A BVH file without rows is a skeleton without a clip", "[import][bvh]")
{
    const std::string arm = armBvh();
    const Imported bare = imported("a.bvh", arm.substr(0, arm.find(GENERATE("MOTION", "Frames", "0.0 7.0"))));
    CHECK_THAT(bare.position("Wrist"), IsAt(9, 1, 0));
    CHECK(bare.character.clips.empty());
}

TEST_CASE("BVH position channels replace the offset unless a child's are all zero", "[import][bvh]")
{
    const Imported moving = imported("a.bvh", twoJoints("2 Zposition Xposition", "0 0 0\n0 9 0\n"));
    CHECK_THAT(moving.positionAt("A", 0), IsAt(1, 0, 1));
    CHECK_THAT(moving.positionAt("B", 1), IsAt(1, 3, 10));
    CHECK(moving.repairs().empty());

    const Imported idle = imported("a.bvh", twoJoints("2 Zposition Xposition", "0 0 0\n0 0 0\n"));
    CHECK_THAT(idle.positionAt("B", 1), IsAt(3, 3, 5));
    CHECK_THAT(idle.repairs(), Contains("'B' are zero throughout"));
}

TEST_CASE("BVH scale channels scale the joints below", "[import][bvh]")
{
    CHECK_THAT(imported("a.bvh", twoJoints("2 Xscale Zrotation", "0 5 90\n")).positionAt("C", 0), IsAt(3, 8, 5));
}

TEST_CASE("A BVH file may have several roots", "[import][bvh]")
{
    const Imported two = imported("a.bvh", replaced(twoJoints("0", "0 6\n"), "MOTION",
                                                    "ROOT Ball { OFFSET 0 2 0 CHANNELS 1 Xposition }\nMOTION"));
    CHECK_FALSE(two.bone("Ball").parent);
    CHECK_THAT(two.positionAt("Ball", 0), IsAt(6, 2, 0));
}

TEST_CASE("An ambiguous BVH file is refused with the line and the cause", "[import][bvh]")
{
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {"", "the file is empty"},
        {"solid cube\n", "no HIERARCHY with a ROOT is found, so this is not a BVH file"},
        {armWith("450.0", "450.0 1"), "line 31: the row has 12 numbers, but the joints have 11 channels"},
        {armWith("1.5 7.0", "1.5"), "line 30: the row has 10 numbers, but the joints have 11 channels"},
        {armMoving("1 2 3\n"), "line 29: the row has 3 numbers, but the joints have 11 channels"},
        {armWith("1.5 7.0", "1.5 seven"), "line 30: 'seven' in column 2 is not a number"},
        {armWith("1.5 7.0", "1.5 -1.#IND"), "line 30: '-1.#IND' in column 2 is not a number"},
        {armWith("1.5 7.0", "nan 7.0"), "line 30: 'nan' in column 1 is not a number"},
        {armWith("1.5 7.0", "1e99 7.0"), "line 30: '1e99' in column 1 is not a number"},
        {armWith("1.5 7.0", "1,500 7.0"), "line 30: '1,500' in column 1 is not a number"},
        {armWith("3.0 0.0 0.0", "3.0 nan 0.0"), "line 12: expected three numbers after OFFSET, found 'nan'"},
        {armWith("CHANNELS 2", "CHANNELS 3"), "line 13: CHANNELS counts 3 but names 2"},
        {armWith("2 Xrotation", "2 Wrotation"),
         "line 13: expected a channel such as Xposition or Zrotation, found 'Wrotation'"},
        {armBvh().substr(0, armBvh().find("Elbow")), "line 10: the file is cut off: expected '{'"},
        {armWith("}\nMOTION", "MOTION"), "line 25: expected OFFSET, CHANNELS, JOINT, End Site or '}', found 'MOTION'"},
    }));
    CHECK(refusalOf("a.bvh", text) == message);
}

TEST_CASE("A BVH hierarchy is read up to the limits and refused past them", "[import][bvh]")
{
    const auto joints = [](std::size_t count, bool nested) {
        std::string text = "HIERARCHY ROOT r { OFFSET 0 0 0\n";
        for (std::size_t i = 1; i < count; ++i)
            text += fmt::format("JOINT j{} {{ OFFSET 0 1 0 {}\n", i, nested ? "" : "}");
        return text + std::string(nested ? count : 1, '}');
    };
    CHECK_THAT(imported("a.bvh", joints(limits::depth, true)).position("j1999"), IsAt(0, 1999, 0));
    CHECK(refusalOf("a.bvh", joints(100'000, true)) == "line 2001: the hierarchy is deeper than the limit of 2000");
    CHECK(imported("a.bvh", joints(limits::bones, false)).names().size() == limits::bones);
    CHECK(refusalOf("a.bvh", joints(limits::bones + 1, false)) ==
          "line 20001: there are more bones than the limit of 20000");
}

TEST_CASE("BVH rows keep their order and their line numbers across blocks", "[import][bvh]")
{
    const std::size_t blockBytes = GENERATE(4U, 7U, 64U, 1000U);
    std::string rows;
    std::vector<float> expected;
    for (int frame = 0; frame < 500; ++frame) {
        rows += fmt::format("{} {}\r\n", frame, -frame);
        expected.insert(expected.end(), {static_cast<float>(frame), static_cast<float>(-frame)});
    }
    const auto read = [&](const std::string& text) {
        std::istringstream stream(text);
        return readBvh(stream, text.size(), {}, blockBytes);
    };
    const auto scene = read(toUtf16(twoJoints("1 Xrotation", rows), false));
    REQUIRE(scene);
    CHECK(std::get<FrameMotion>(scene->clips.at(0).motion).values == expected);
    const auto narrow = read(twoJoints("1 Xrotation", replaced(rows, "400 -400", "400")));
    REQUIRE_FALSE(narrow);
    CHECK(narrow.error().place == "line 418");
}

TEST_CASE("Cancelling stops a BVH read before its end", "[import][bvh]")
{
    std::string rows;
    for (int frame = 0; frame < 100'000; ++frame)
        rows += "1\n";
    const std::string text = twoJoints("0", rows);
    std::istringstream stream(text);
    std::atomic<bool> stopped = false;
    const auto scene =
        readBvh(stream, text.size(), Progress([&](double) { stopped = true; }, [&] { return stopped.load(); }), 64);
    REQUIRE_FALSE(scene);
    CHECK(scene.error().severity == Severity::Cancelled);
    CHECK_FALSE(stream.eof());
}
