#include "core/formats/common/files.hpp"
#include "core/formats/gcha/gcha.hpp"
#include "core/formats/mesh/read_mesh_file.hpp"
#include "core/io/open_character.hpp"
#include "core/io/save_character.hpp"
#include "core/mapping/edits/edits.hpp"
#include "core/rig/bone_editing.hpp"
#include "core/skin/skin_edits.hpp"
#include "resources/samples/samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/project_paths.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/update.hpp"

#include <pugixml.hpp>

#include <algorithm>

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

std::string studioGcha()
{
    return valueOf(readFile(sourceFolder / "tests/core/io/gcha/version4.gcha"));
}

std::string valueIn(const std::string& text, const char* path)
{
    pugi::xml_document document;
    REQUIRE(document.load_string(text.c_str()));
    return pugi::xpath_query(path).evaluate_string(document);
}

/// The sample human's .gcha and FBX, with its variants.
Character openedGcha(const ScratchFolder& folder, std::vector<VariantGroup> variants = {})
{
    valueOf(saveCharacter(sampleHuman(), folder / "hero.glb"));
    Character hero = valueOf(openCharacter(folder / "hero.glb")).character;
    hero.body.variants = std::move(variants);
    valueOf(saveCharacter(hero, folder / "hero.gcha"));
    return valueOf(openCharacter(folder / "hero.gcha")).character;
}

} // namespace

TEST_CASE("A mesh that is added to an opened .gcha is listed and worn, and the old FBX stays", "[gcha]")
{
    const ScratchFolder folder;
    Character hero = openedGcha(folder);
    const std::string geometry = valueOf(readFile(folder / "hero.fbx"));
    const auto hat = folder.write("hat.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    valueOf(addMesh(hero, hat, valueOf(readMeshFile(hat)).content));
    update(hero);

    valueOf(saveCharacter(hero, folder / "hero.gcha"));

    const std::string text = valueOf(readFile(folder / "hero.gcha"));
    CHECK(valueIn(text,
                  "count(//allAssetGroups/*[1]//meshAssetIdx[@value = //meshAssets/*[name/@value='hat']/@index])") ==
          "1");
    CHECK(std::ranges::count(valueOf(openCharacter(folder / "hero.gcha")).character.meshes, "hat", &Mesh::name) == 1);
    CHECK(valueOf(readFile(folder / "hero.fbx")) == geometry);
}

TEST_CASE("Roll attributes follow their bones through a new order and a new name", "[gcha]")
{
    const std::string normal = R"(<extensionIkNomalPlane x="0" y="-216" z="0"/>)";
    const std::string rolls = R"(<extRollAttributes><element index="0" pointerID="900"><farEndBoneIdx value="7"/>
        <rollBonesIdx><element index="0" value="6"/></rollBonesIdx>
        <rollWeights><element index="0" value="0.5"/></rollWeights></element></extRollAttributes>)";
    Character extra = valueOf(parseGcha(replacedOnce(studioGcha(), normal, normal + rolls), "a.gcha")).character;
    valueOf(addBone(extra, boneNamed(extra, "Skull"), frameBetween({0, 1.7, 0}, {0, 1.9, 0}), "Horn"));
    REQUIRE(renameBone(extra, boneNamed(extra, "HandL"), "Hook"));

    const std::string text = valueOf(gchaText(extra, "b.gcha")).text;

    CHECK(valueIn(text, "//*[specificBoneIndex/@value = //farEndBoneIdx/@value]/name/@value") == "Hook");
    CHECK(valueIn(text, "//farEndBoneIdx/@value") == "8");
    CHECK(valueIn(text, "//*[specificBoneIndex/@value = //rollBonesIdx/*/@value]/name/@value") == "ForearmL");
    CHECK(valueIn(text, "//rollWeights/*/@value") == "0.5");
}

TEST_CASE("Exclusions and weight overrides follow their group when the variants change", "[gcha]")
{
    const ScratchFolder folder;
    const std::string mesh = sampleHuman().meshes.at(0).name;
    std::string text = *openedGcha(folder, {{"Looks", VariantMode::PickOne, {{mesh}}}}).carriedGcha;
    text = replacedOnce(text, "<weightOverrides/>", R"(<weightOverrides><element index="0" pointerID="9000">
        <groupIdx value="1"/><groupWeights><element index="0" value="3"/></groupWeights></element></weightOverrides>)");
    text = replacedOnce(text, "<excludedAssets/>", R"(<excludedAssets><element index="0" pointerID="9001">
        <meshAssetIdx value="-1"/><assetGroupIdx value="1"/></element></excludedAssets>)");
    Character hero = valueOf(parseGcha(text, "a.gcha")).character;
    hero.body.variants.insert(hero.body.variants.begin(), {"Hats", VariantMode::WearAll});

    const std::string again = valueOf(gchaText(hero, "b.gcha")).text;

    CHECK(valueIn(again, "//allAssetGroups/*[@index = //groupIdx/@value]/name/@value") == "Looks");
    CHECK(valueIn(again, "//allAssetGroups/*[@index = //excludedAssets//assetGroupIdx/@value]/name/@value") == "Looks");
}

TEST_CASE("The .gcha that was opened is written over only if it loses nothing", "[gcha]")
{
    const auto [from, to, refusal] = GENERATE(table<std::string, std::string, std::string>({
        {"<studioNotes>", "<studioNotes>", "no error"},
        {"</XMLSerialization>", R"(<studioLog value="1"/></XMLSerialization>)", "no error"},
        {R"(Version="4")", R"(Version="8")", "lower its Version from 8 to 7"},
        {"<studioNotes>", "<!-- approved --><studioNotes>", "drop its comments"},
        {"</XMLSerialization>", R"(<golaemObject pointerID="999"/></XMLSerialization>)", "drop <golaemObject>"},
        {"<limbBones>", R"(<limbBones><studioRig value="1"/>)", "drop <studioRig>"},
        {"<limbBones>", R"(<studioRig value="1"/><limbBones><studioRig value="2"/>)",
         "drop <studioRig> in <limbBones>"},
        {"<limbBones>", R"(<studioRig by="Ann"/><limbBones by="Bo">)", "drop the attribute 'by' in <limbBones>"},
        {"<limbBones>", "<limbBones>approved", "drop the text in <limbBones>"},
    }));
    CAPTURE(to);
    const ScratchFolder folder;
    const std::string text = replacedOnce(studioGcha(), from, to);
    const auto file = folder.write("extra.gcha", text);
    Character extra = valueOf(openCharacter(file)).character;
    removeNodes(extra, std::array{nodeNamed(extra, "D").id}); // An edit is no loss.

    CHECK_THAT(errorOf(saveCharacter(extra, file)), Contains(refusal));

    CHECK((valueOf(readFile(file)) == text) == (refusal != "no error"));
    CHECK(saveCharacter(extra, folder / "other.gcha"));
}

TEST_CASE("A .gcha without its geometry is exported as a .gcha, and as nothing that holds meshes", "[gcha]")
{
    const ScratchFolder folder;
    openedGcha(folder);
    std::filesystem::remove(folder / "hero.fbx");
    const Character hero = valueOf(openCharacter(folder / "hero.gcha")).character;

    CHECK_THAT(errorOf(saveCharacter(hero, folder / "out.glb")), Contains("'hero.fbx' cannot be read"));
    valueOf(saveCharacter(hero, folder / "out.gcha"));
    CHECK(valueIn(valueOf(readFile(folder / "out.gcha")), "//geometryAssets/*/filename/@value") == "hero.fbx");
}

TEST_CASE("A head keeps the locations that its .gcha gave it, until it is made another kind", "[gcha]")
{
    const ScratchFolder folder;
    const std::string head = "//limbBones/*[type/@value = 0]/coronalLocation/@value";
    Character human = openedGcha(folder);
    const auto headOf = [](Character& character) -> MappingNode& {
        return *std::ranges::find(character.mapping.nodes, LimbKind::Head, &MappingNode::kind);
    };
    headOf(human).name = "Top";
    pugi::xml_document document;
    REQUIRE(document.load_string(valueOf(gchaText(human, "a.gcha")).text.c_str()));
    REQUIRE(document.select_node(head.c_str()).attribute().set_value(2));
    REQUIRE(document.save_file((folder / "a.gcha").c_str()));
    Character opened = valueOf(openCharacter(folder / "a.gcha")).character;

    CHECK(valueIn(valueOf(gchaText(opened, "b.gcha")).text, head.c_str()) == "2");

    headOf(opened).kind = LimbKind::Tail;
    CHECK(valueIn(valueOf(gchaText(opened, "b.gcha")).text, head.c_str()) == "1");
}
