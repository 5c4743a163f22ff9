#include "core/constraints/keys.hpp"
#include "core/formats/common/files.hpp"
#include "core/formats/gltf/write/write_glb.hpp"
#include "core/formats/rigw/rigw.hpp"
#include "core/hanim/hanim_settings.hpp"
#include "core/io/open_character.hpp"
#include "core/io/read_sources.hpp"
#include "core/io/save_character.hpp"
#include "core/mapping/detect/auto_map.hpp"
#include "core/motion/repertoire.hpp"
#include "core/project/validate.hpp"
#include "core/sketch/sketch.hpp"
#include "core/skin/skin_settings.hpp"
#include "resources/samples/samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/project_paths.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;
namespace fs = std::filesystem;

namespace {

std::string figureText()
{
    return valueOf(projectText(editedFigure(), "hero.rigw"));
}

/// A project in `work` whose source is in `rigs`.
Character saveSkinnedProject(const ScratchFolder& folder)
{
    fs::create_directories(folder / "all/rigs");
    fs::create_directories(folder / "all/work");
    valueOf(writeGlb(sampleHuman(), folder / "all/rigs/héros.glb"));
    Character character = valueOf(openCharacter(folder / "all/rigs/héros.glb")).character;
    valueOf(saveCharacter(character, folder / "all/work/hero.rigw"));
    return character;
}

/// Vertices and keys are compared by address, so those that were read twice must be made to share.
Character sharingBulkWith(Character character, const Character& other)
{
    for (std::size_t mesh = 0; mesh < character.meshes.size(); ++mesh)
        character.meshes[mesh].geometry = other.meshes.at(mesh).geometry;
    for (const ClipIndex clip : character.clips.indices())
        character.clips[clip].motion = other.clips[clip].motion;
    for (const MaterialIndex material : character.materials.indices())
        character.materials[material].maps = other.materials[material].maps;
    return character;
}

} // namespace

TEST_CASE("Loading a project undoes saving it", "[project][property]")
{
    const Character figure = editedFigure(GENERATE(range(0U, 30U)));

    const Opened opened = valueOf(openProjectText(valueOf(projectText(figure, "hero.rigw")), "hero.rigw"));

    CHECK(opened.character == figure);
    CHECK(messagesOf(opened.warnings).empty());
}

TEST_CASE("An unfinished mapping is saved but not exported", "[project]")
{
    const ScratchFolder folder;
    Character figure = mappedFigure();
    addNode(figure.mapping, {.name = "Spare"});

    valueOf(saveCharacter(figure, folder / "hero.RIGW"));

    CHECK(valueOf(openCharacter(folder / "hero.RIGW")).character == figure);
    CHECK_THAT(errorOf(saveCharacter(figure, folder / "hero.gcha")), Contains("limb 'Spare'"));
    CHECK_FALSE(fs::exists(folder / "hero.gcha"));
}

TEST_CASE("A project brings meshes and clips from its source wherever the two are moved", "[project]")
{
    const ScratchFolder folder;
    Character saved = saveSkinnedProject(folder);
    fs::rename(folder / "all", folder / "moved");

    const Opened opened = valueOf(openCharacter(folder / "moved/work/hero.rigw"));

    CHECK(messagesOf(opened.warnings).empty());
    REQUIRE_FALSE(saved.meshes.empty());
    REQUIRE(opened.character.clips.size() == saved.clips.size());
    saved.source.file = fs::canonical(folder / "moved/rigs/héros.glb");
    CHECK(sharingBulkWith(opened.character, saved) == saved);
}

TEST_CASE("A project whose source is gone or broken opens whole and saves unchanged", "[project]")
{
    const ScratchFolder folder;
    const Character saved = saveSkinnedProject(folder);
    const fs::path file = folder / "all/work/hero.rigw";
    const std::string text = valueOf(readFile(file));
    if (GENERATE(true, false))
        fs::remove(saved.source.file);
    else
        folder.write("all/rigs/héros.glb", "not a rig");

    const Opened opened = valueOf(openCharacter(file));
    valueOf(saveCharacter(opened.character, file));

    CHECK(opened.character.sourceMissing);
    CHECK_THAT(messagesOf(opened.warnings), Contains("héros.glb") && Contains("relinked"));
    CHECK(opened.character.mapping == saved.mapping);
    CHECK(valueOf(readFile(file)) == text);
}

TEST_CASE("A rest pose that came from a clip stays while the source is missing", "[project]")
{
    Character figure = editedFigure(); // It rests at a moment of a clip.
    figure.source.file = "absent.bvh";
    figure.skeleton[boneNamed(figure, "Shin_L")].source.saved = {};
    Character opened = valueOf(openProjectText(valueOf(projectText(figure, "hero.rigw")), "hero.rigw")).character;

    applySkeletonOptions(opened);

    CHECK(opened.skeleton == figure.skeleton);
}

TEST_CASE("A project that is its own source opens", "[project]")
{
    const ScratchFolder folder;
    Character figure = mappedFigure();
    figure.source.file = folder / "hero.rigw";
    valueOf(saveCharacter(figure, figure.source.file));

    CHECK(valueOf(openCharacter(figure.source.file)).character.sourceMissing);
}

TEST_CASE("A project from a newer version is refused by name and never overwritten", "[project]")
{
    const ScratchFolder folder;
    const std::string text = R"({"format": "Rigwright project", "version": 3, "bones": "quite another layout"})";
    const fs::path file = folder.write("future.rigw", text);

    CHECK_THAT(errorOf(openCharacter(file)), Contains("future.rigw") && Contains("newer") && Contains("version 3"));
    CHECK_THAT(errorOf(saveCharacter(mappedFigure(), file)), Contains("not overwritten"));
    CHECK(valueOf(readFile(file)) == text);
}

TEST_CASE("A character that would not open again is not saved over a good file", "[project]")
{
    const ScratchFolder folder;
    const fs::path file = folder.write("hero.rigw", "old");
    Character figure = editedFigure();
    figure.boneSettings[boneNamed(figure, "Shin_L")].physics->density = std::nan("");

    CHECK_THAT(errorOf(saveCharacter(figure, file)), Contains("boneSettings.Shin_L.physics.density"));
    CHECK(valueOf(readFile(file)) == "old");
}

TEST_CASE("A mistake in a project is reported with its place", "[project]")
{
    const auto error = [text = figureText()](std::string_view from, std::string_view to) {
        return errorOf(parseProject(replacedOnce(text, from, to), "hero.rigw"));
    };
    CHECK(error(R"("last": "Hand_L")", R"("last": "Wirst")") ==
          "hero.rigw: mapping.nodes[6].extension.last: bone 'Wirst' is not in the skeleton");
    CHECK_THAT(error(R"("last": "Hand_L")", R"("last": "Foot_L")"), Contains("hero.rigw: limb 'Arm_L'"));
    CHECK_THAT(error(R"("version": 2,)", R"("version": 2)"), Contains("hero.rigw: line 4"));
    CHECK_THAT(error(R"("bones")", R"("joints")"), Contains(R"("bones" is missing)"));
    CHECK_THAT(error("[0, 0, 0]", "[0, 0]"), Contains("bones[0].rest.translation: expected a list of 3"));
    CHECK_THAT(error("Rigwright project", "glTF"), Contains("not a project"));
    CHECK_THAT(error(R"("metresPerUnit": 1)", R"("metresPerUnit": 0)"), Contains("source.statedSpace"));
}

TEST_CASE("A misspelt member of a project is warned of", "[project]")
{
    const Opened opened = valueOf(parseProject(replacedOnce(figureText(), "friction", "fricton"), "hero.rigw"));
    CHECK_THAT(messagesOf(opened.warnings), Contains("boneSettings.Shin_L.physics.fricton"));
}

TEST_CASE("A project survives a text editor", "[project]")
{
    const Character figure = mappedFigure();
    std::string windows;
    for (const char letter : valueOf(projectText(figure, "hero.rigw")))
        windows += letter == '\n' ? "\r\n\t" : std::string(1, letter);
    std::string wide = "\xFF\xFE";
    for (const char letter : windows)
        wide += {letter, '\0'};

    for (const std::string& text : {windows, "\xEF\xBB\xBF" + windows, wide, "// reviewed\n" + windows})
        CHECK(valueOf(parseProject(text, "hero.rigw")).character == figure);
}

TEST_CASE("A project that is cut short is refused with a line", "[project][property]")
{
    const std::string text = figureText();
    for (std::size_t length = 1; length + 1 < text.size(); length += 211)
        CHECK_THAT(errorOf(parseProject(text.substr(0, length), "hero.rigw")), Contains("hero.rigw: line "));
}

TEST_CASE("A version 1 project reads as it did when it was written", "[project]")
{
    const Opened opened = valueOf(openCharacter(sourceFolder / "tests/core/io/project/version1.rigw"));
    const Character& leg = opened.character;
    const MappingNode& limb = nodeNamed(leg, "LeftLeg");
    const BoneSettings& shin = leg.boneSettings[boneNamed(leg, "Shin")];

    CHECK(opened.warnings.size() == 1); // The source is missing, and every member is known.
    CHECK(leg.source.file.filename() == "leg.fbx");
    CHECK_FALSE(hasErrors(validate(leg)));
    CHECK(restInCharacter(leg)[boneNamed(leg, "Shin")].translation().isApprox(Vec3(0.1, 0.52, 0.05)));
    CHECK(leg.options.rest == RestChoice{DetectionMode::CurrentValues, ClipTime{ClipIndex{1}, 0.5}});
    CHECK(leg.detection.pins == std::vector{Pin{boneNamed(leg, "Thigh"), PinRole::Limb, LimbKind::Leg, Side::Left}});
    CHECK(chainNames(leg, limb.extension) == "Thigh Shin Foot");
    CHECK(limb.posing.goal->controls.foot.ballDegrees == 20);
    CHECK(shin.physics->upperLimitDegrees == Vec3(140, 0, 0));
    CHECK(shin.posing.stretchAxes->at(2) == AxisScaling::NoScale);
    CHECK(*leg.carriedGcha == "<a>\n</a>");
}

TEST_CASE("A version 2 project reads as it did when it was written", "[project]")
{
    const Opened opened = valueOf(openCharacter(sourceFolder / "tests/core/io/project/version2.rigw"));
    const Character& shot = opened.character;

    CHECK(opened.warnings.size() == 1); // The source is missing, and every member is known.
    CHECK(shot.rest.clipTime->seconds == 0.5);
    CHECK(shot.upgrade == PendingUpgrade{.recipes = {"Cut"}});
    CHECK(shot.source.textureFolders.at(0).filename() == "maps");
    CHECK(shot.skin->visibility == std::vector<MeshVisibility>{{"Proxy", true}});
    CHECK(shot.constraints->list.at(0).axis == Vec3::UnitX());
    CHECK(shot.hanim->landmarks == std::vector<Landmark>{{BoneIndex{1}, "navel_pt", {0, 0, 0.5}}});
    CHECK(shot.hanim->segments.at(0).kilograms == 12);
}

TEST_CASE("A version 1 project with a sketch, rigging and clips opens whole", "[project]")
{
    const Opened opened = valueOf(openCharacter(sourceFolder / "tests/core/io/project/version1_rigged.rigw"));
    const Character& figure = opened.character;

    CHECK(messagesOf(opened.warnings).empty());
    CHECK_FALSE(hasErrors(validate(figure)));
    CHECK(figure.sketch->strokes.size() == 3);
    CHECK(figure.skeleton[boneNamed(figure, "Plume")].parent == boneNamed(figure, "Skull"));
    CHECK(figure.constraints->list.size() == 16);
    CHECK(keyedSeconds(figure, "Nod") == std::vector{0.5});
    CHECK(figure.skin->smartskins.at(0).keys.at(0).bones.at(0).offset.translation.y() == 0.01);
    CHECK(figure.meshes.at(0).geometry->influencesPerVertex <= 3);
    CHECK(figure.hanim->level == ArticulationLevel::Two);
    CHECK(figure.repertoire->behaviours.size() == 2);
    REQUIRE(figure.clips.size() == 4);
    CHECK(figure.clips[ClipIndex()].duration == Approx(0.8));
}
