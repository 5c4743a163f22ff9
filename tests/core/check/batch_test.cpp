#include "core/batch/map_folder.hpp"
#include "core/batch/map_like.hpp"
#include "core/io/open_character.hpp"
#include "core/io/save_character.hpp"
#include "core/mapping/edits/edits.hpp"
#include "resources/samples/samples.hpp"
#include "tests/support/bodies.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/scratch_folder.hpp"

#include <pugixml.hpp>

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

/// With decisions that detection would not make.
Character approvedFigure()
{
    Character figure = mappedFigure();
    figure.name = "hero";
    REQUIRE(setLimbKind(figure.mapping, nodeNamed(figure, "Arm_L").id, LimbKind::Other));
    figure.boneSettings[boneNamed(figure, "Shin_L")].physics = BonePhysics{.friction = 0.123};
    return figure;
}

Character tallerCousin(const std::string& prefix)
{
    Character cousin = mappedFigure(5);
    cousin.name = "cousin";
    cousin.mapping = {};
    for (Bone& bone : cousin.skeleton) {
        bone.name.insert(0, prefix);
        for (Transform* pose : {&bone.parentFromBone, &bone.source.saved, &bone.source.orient, &bone.source.bind})
            pose->translation *= 1.2;
    }
    return cousin;
}

} // namespace

TEST_CASE("A rig of the same family takes the approved mapping and keeps its own body", "[batch]")
{
    const std::string prefix = GENERATE("", "cousin:", "other_");
    CAPTURE(prefix);
    Character cousin = tallerCousin(prefix);
    const Skeleton own = cousin.skeleton;

    const Diagnostics warnings = valueOf(mapLike(cousin, approvedFigure()));

    CHECK(cousin.name == "cousin");
    CHECK(cousin.skeleton == own);
    CHECK(nodeNamed(cousin, "Arm_L").kind == LimbKind::Other);
    CHECK(nodeNamed(cousin, "Arm_L").extension->last == boneNamed(cousin, prefix + "Hand_L"));
    CHECK(cousin.boneSettings[boneNamed(cousin, prefix + "Shin_L")].physics->friction == 0.123);
    CHECK(messagesOf(warnings).empty() == (prefix != "other_"));
}

TEST_CASE("A rig of another family is refused and left alone", "[batch]")
{
    Character stranger = humanBodies().front().character;
    const Character before = stranger;

    CHECK_THAT(errorOf(mapLike(stranger, approvedFigure())), Contains("not of the family of 'hero'"));
    CHECK(stranger == before);
}

TEST_CASE("The report puts failures and doubts first and keeps names as text", "[batch]")
{
    const ScratchFolder folder;
    const Character sound = mappedFigure();
    Character doubtful = sound;
    doubtful.mapping.nodes.back().assessment = Assessment{0.4, "a guess"};
    doubtful.skeleton[boneNamed(sound, "Arm_L")].name = "</title><script>&";
    const std::vector rigs{summarise("sound.fbx", &sound, {}), summarise("<b>.fbx", &doubtful, {}),
                           summarise("broken.fbx", nullptr, {{.cause = "it is empty"}})};

    REQUIRE(writeReportPage(rigs, folder / "new/report.html"));

    pugi::xml_document page;
    REQUIRE(page.load_file((folder / "new/report.html").c_str()));
    std::vector<std::string> titles;
    for (const pugi::xpath_node& heading : page.select_nodes("//section//h2"))
        titles.emplace_back(heading.node().text().get());
    CHECK(titles == std::vector<std::string>{"broken.fbx", "<b>.fbx", "sound.fbx"});
    CHECK(page.select_nodes("//script").empty());
    CHECK(page.select_nodes("//section[2]//li[contains(., '40% sure: a guess')]").size() == 1);
    CHECK(page.select_nodes("//section[2]//path[starts-with(title, '</title><script>&')]").size() == 3);
    // From the front, the character's left is on the right of the picture.
    const std::string leftArm =
        page.select_node("//section[3]//path[@class='left'][starts-with(title, 'Forearm_L')]/@d").attribute().value();
    CHECK(std::stod(leftArm.substr(1)) > 110);
}

TEST_CASE("A folder is mapped past a bad file and can be cancelled", "[batch]")
{
    const ScratchFolder folder;
    folder.write("rigs/deep/bad.bvh", "HIERARCHY");
    valueOf(saveCharacter(sampleAnimal(), folder / "rigs/deep/animal.glb"));
    const FolderBatch batch{.folder = folder / "rigs", .outputFolder = folder / "rigs/out"};

    CHECK(mapFolder(batch, {{}, [] { return true; }}).error().severity == Severity::Cancelled);
    CHECK_FALSE(std::filesystem::exists(batch.outputFolder));
    const auto rigs = valueOf(mapFolder(batch));

    REQUIRE(rigs.size() == 2);
    CHECK(rigs[0].file.filename() == "bad.bvh");
    CHECK_THAT(rigs[1].bodyPlan, Contains("4 legs, 1 head, 1 tail"));
    CHECK(findPelvis(valueOf(readCharacter(folder / "rigs/out/deep/animal.gcha")).character.mapping));
    CHECK(std::filesystem::exists(batch.reportFile()));
    CHECK(valueOf(mapFolder(batch)).size() == 2); // Its own output is not taken for more rigs.
    CHECK_THAT(errorOf(mapFolder({.folder = folder / "absent", .outputFolder = folder / "out"})), Contains("no rig"));
}

TEST_CASE("A folder that is mapped into itself gives the same rigs each time", "[batch]")
{
    const ScratchFolder folder;
    valueOf(saveCharacter(sampleAnimal(), folder / "animal.glb"));
    const FolderBatch batch{.folder = folder.path(), .outputFolder = folder.path()};

    for (int run = 0; run < 2; ++run)
        CHECK(valueOf(mapFolder(batch)).size() == 1);
    CHECK(std::filesystem::exists(folder / "animal.fbx"));
}
