#include "tests/core/io/import/imported.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace rigwright;
using namespace rigwright::test;

TEST_CASE("A Collada file states its axes and unit and keeps its numbers", "[import][collada]")
{
    const Imported rig = imported("a.dae", replaced(skinnedCollada(), "Y_UP", "Z_UP"));
    CHECK(rig.character.space.up == Vec3(0, 0, 1));
    CHECK(rig.character.space.front == Vec3(0, -1, 0));
    CHECK(rig.character.space.metresPerUnit == 0.01);
    CHECK_THAT(rig.position("Hip"), IsAt(0, 10, 0));
}

TEST_CASE("A Collada joint orient is the built-in orientation", "[import][collada]")
{
    const std::string rotation = R"(<rotate sid="rotateZ">)";
    const Imported rig = imported(
        "a.dae", replaced(skinnedCollada(), rotation, R"(<rotate sid="jointOrientX">1 0 0 90</rotate>)" + rotation));
    CHECK_THAT(rig.position("Toe", &SourcePoses::orient), IsAt(0, 6, -4));
    CHECK_THAT(rig.position("Toe"), IsAt(4, 6, 0));
}

TEST_CASE("Collada joints of one name keep their own keys and weights", "[import][collada]")
{
    const Imported rig = imported("a.dae", replaced(skinnedCollada(), R"(name="Knee")", R"(name="Hip")"));
    CHECK(rig.names() == std::vector<std::string>{"Hip", "Hip_2", "Toe"});
    CHECK_THAT(rig.positionAt("Toe", 2), IsAt(0, 10, 0));
    CHECK_THAT(rig.vertices(&SourcePoses::saved).at(2), IsAt(2, 12, 0));
}

TEST_CASE("A Collada file expands no entity", "[import][collada]")
{
    const ScratchFolder folder;
    const std::string secret = folder.write("secret.txt", "hidden").generic_string();
    std::string text = replaced(skinnedCollada(), R"(name="Toe")", R"(name="&outside;&lt;")");
    text =
        replaced(text, "<COLLADA ", "<!DOCTYPE COLLADA [<!ENTITY outside SYSTEM \"file://" + secret + "\">]><COLLADA ");
    CHECK(imported(folder.write("a.dae", text)).names().at(2) == "&outside;<");
}

TEST_CASE("A Collada file that cannot be read is refused with the cause", "[import][collada]")
{
    CHECK(refusalOf("a.dae", "<COLLADA>\n<asset>\n</COLLADA>") == "line 3: not valid XML: start-end tags mismatch");
    CHECK(refusalOf("a.dae", "<svg/>") == "it has no COLLADA element, so this is not a Collada file");
}
