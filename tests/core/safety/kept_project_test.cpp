#include "core/batch/map_like.hpp"
#include "core/formats/common/files.hpp"
#include "core/formats/mesh/read_mesh_file.hpp"
#include "core/formats/rigw/rigw.hpp"
#include "core/io/open_character.hpp"
#include "core/io/save_character.hpp"
#include "core/mapping/detect/auto_map.hpp"
#include "core/mapping/edits/edits.hpp"
#include "core/mapping/edits/option_edits.hpp"
#include "core/motion/recipes.hpp"
#include "core/project/reload.hpp"
#include "core/rig/bone_editing.hpp"
#include "core/skin/skin_edits.hpp"
#include "resources/samples/samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/project_paths.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/update.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

using Json = nlohmann::json;

Character parsedFrom(const Json& project)
{
    return valueOf(parseProject(project.dump(), "hero.rigw")).character;
}

Json jsonOf(const Character& character)
{
    return Json::parse(valueOf(projectText(character, "hero.rigw")));
}

} // namespace

TEST_CASE("An unknown member of any object of a project is saved again where it was", "[project][property]")
{
    const auto rigged = sourceFolder / "tests/core/io/project/version1_rigged.rigw";
    const Json plain = jsonOf(
        GENERATE(true, false) ? editedFigure() : valueOf(parseProject(valueOf(readFile(rigged)), rigged)).character);
    Json marked = plain;
    const Json values = plain.flatten();
    std::set<std::string> objects;
    for (const auto& value : values.items())
        for (Json::json_pointer at(value.key()); !at.empty();)
            if (at = at.parent_pointer(); plain[at].is_object() && at.to_string() != "/boneSettings")
                objects.insert(at.to_string());
    for (const std::string& place : objects)
        marked[Json::json_pointer(place)]["studio"] = {{"at", place}, {"id", 9'007'199'254'740'993}};
    marked["bones"][1]["id"] = 7; // Not to be taken for what the bone is known by.
    REQUIRE(objects.size() > 100);

    CHECK(Json::diff(marked, jsonOf(parsedFrom(marked))) == Json::array());
}

TEST_CASE("An unknown member follows its owner through edits, and outlives it", "[project]")
{
    Json project = jsonOf(mappedFigure());
    Json& nodes = project["mapping"]["nodes"];
    nodes[2]["studio"] = "removed";
    nodes.back()["studio"] = "moved";
    project["hanim"]["studio"] = "alone";
    Character figure = parsedFrom(project);
    removeNodes(figure, std::array{figure.mapping.nodes[2].id});

    const Json saved = jsonOf(figure);

    CHECK(saved["mapping"]["nodes"].back().at("studio") == "moved");
    CHECK_FALSE(saved["mapping"]["nodes"][2].contains("studio"));
    CHECK(saved.at("hanim").at("studio") == "alone");
    CHECK(saved.at("unplaced").at(0).at("value") == "removed");
    CHECK(jsonOf(parsedFrom(saved)) == saved);
}

TEST_CASE("A rest pose stays with its clip when the source gains one before it", "[project]")
{
    const ScratchFolder folder;
    const auto source = folder / "hero.glb";
    const auto project = folder / "hero.rigw";
    Character human = sampleHuman();
    valueOf(saveCharacter(human, source));
    Character hero = valueOf(openCharacter(source)).character;
    REQUIRE(setRestChoice(hero, RestChoice{DetectionMode::CurrentValues, ClipTime{ClipIndex{0}, 0.25}}));
    REQUIRE(renameBone(hero, boneNamed(hero, "LeftHand"), "Hook"));
    valueOf(saveCharacter(hero, project));

    const Clip walk = human.clips[ClipIndex()];
    human.clips[ClipIndex()].name = "Idle";
    human.clips.add(walk);
    SECTION("on opening")
    {
        valueOf(saveCharacter(human, source));
        hero = valueOf(openCharacter(project)).character;
    }
    SECTION("on relinking, after a save without the source")
    {
        std::filesystem::remove(source);
        valueOf(saveCharacter(valueOf(openCharacter(project)).character, project));
        hero = valueOf(openCharacter(project)).character;
        valueOf(relinkSource(hero, human));
    }
    SECTION("on reloading")
    {
        hero = carryOver(hero, human, BoneMatch::ByName);
    }

    for (const RestChoice& rest : {hero.rest, hero.options.rest.value(), hero.skeletonEdits->steps.at(0).rest})
        CHECK(rest.clipTime == ClipTime{ClipIndex{1}, 0.25});
}

TEST_CASE("A rest pose stays with a clip that the project makes", "[project]")
{
    const ScratchFolder folder;
    Character human = sampleHuman();
    valueOf(saveCharacter(human, folder / "hero.glb"));
    Character hero = valueOf(openCharacter(folder / "hero.glb")).character;
    const std::string made = valueOf(addEmptyClip(hero, 1));
    update(hero);
    REQUIRE(setRestChoice(hero, RestChoice{DetectionMode::CurrentValues, ClipTime{ClipIndex{1}, 0.25}}));
    valueOf(saveCharacter(hero, folder / "hero.rigw"));
    human.clips[human.clips.add(Clip(human.clips[ClipIndex()]))].name = "Idle";
    valueOf(saveCharacter(human, folder / "hero.glb"));

    hero = valueOf(openCharacter(folder / "hero.rigw")).character;

    CHECK(hero.clips[hero.rest.clipTime.value().clip].name == made);
}

TEST_CASE("A project that is mapped like another keeps its added meshes and clips", "[batch]")
{
    const ScratchFolder folder;
    valueOf(saveCharacter(sampleHuman(), folder / "hero.glb"));
    const Character approved = valueOf(openCharacter(folder / "hero.glb")).character;
    Character hero = approved;
    const auto hat = folder.write("hat.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    valueOf(addMesh(hero, hat, valueOf(readMeshFile(hat)).content));
    update(hero);
    const std::string clip = valueOf(addEmptyClip(hero, 1));
    update(hero);

    valueOf(mapLike(hero, approved));
    CHECK(std::ranges::count(hero.meshes, "hat", &Mesh::name) == 1);
    valueOf(saveCharacter(hero, folder / "hero.rigw"));

    const Character again = valueOf(openCharacter(folder / "hero.rigw")).character;
    CHECK(std::ranges::count(again.meshes, "hat", &Mesh::name) == 1);
    CHECK(std::ranges::count(again.clips, clip, &Clip::name) == 1);
}

TEST_CASE("A rest pose waits for a clip that the source has lost", "[project]")
{
    const ScratchFolder folder;
    const auto source = folder / "hero.glb";
    const auto project = folder / "hero.rigw";
    Character other = sampleHuman();
    other.clips[ClipIndex()].name = "Idle";
    valueOf(saveCharacter(sampleHuman(), source));
    Character hero = valueOf(openCharacter(source)).character;
    const RestChoice chosen{DetectionMode::CurrentValues, ClipTime{ClipIndex{0}, 0.25}};
    REQUIRE(setRestChoice(hero, chosen));
    valueOf(saveCharacter(hero, project));
    valueOf(saveCharacter(other, source));

    Opened lost = valueOf(openCharacter(project));
    autoMap(lost.character);
    valueOf(saveCharacter(lost.character, project));

    REQUIRE_FALSE(lost.warnings.empty());
    CHECK_THAT(describe(lost.warnings.back()), Contains("rest pose: its clip 'Walk' is gone"));
    for (const BoneIndex bone : hero.skeleton.indices())
        CHECK(toAffine(lost.character.skeleton[bone].parentFromBone)
                  .isApprox(toAffine(hero.skeleton[bone].parentFromBone), 1e-5));
    Character relative = valueOf(openCharacter(source)).character;
    valueOf(mapLike(relative, hero));
    CHECK_FALSE(relative.rest.clipTime);
    valueOf(saveCharacter(sampleHuman(), source));
    CHECK(valueOf(openCharacter(project)).character.options.rest == chosen);
}

TEST_CASE("A linked clip gives way to its file's only clip just if that is named after the file", "[project]")
{
    const ScratchFolder folder;
    const std::string file = GENERATE("moves.glb", "moves.bvh");
    Character hero = sampleHuman();
    autoMap(hero);
    valueOf(saveCharacter(hero, folder / file));
    addRecipe(hero, {.name = "Mocap", .origin = ClipOrigin::File, .file = folder / file, .clip = "Run"});
    update(hero);

    CHECK_THAT(errorOf(saveCharacter(hero, folder / "out.glb")),
               Contains(file == "moves.glb" ? "it has no clip named 'Run'" : "no error"));
}

TEST_CASE("A project that is saved over itself keeps its comments", "[project]")
{
    const ScratchFolder folder;
    Character figure = mappedFigure();
    figure.name = R"(a \" // b)";
    const std::string text = valueOf(projectText(figure, folder / "hero.rigw"));
    const auto file = folder.write("hero.rigw", "{ // approved\n/* by \"Ann\" */" + text.substr(1));
    const auto save = [&] { return valueOf(saveCharacter(figure, file, {}, {.opened = file})); };

    CHECK(save().size() == 1);
    CHECK(save().empty());

    CHECK(valueOf(readFile(file)) == "// approved\n/* by \"Ann\" */\n" + text);
    CHECK(openCharacter(file));
}
