#include "core/formats/common/files.hpp"
#include "core/formats/gltf/read/gltf_document.hpp"
#include "core/hanim/landmarks.hpp"
#include "core/io/open_character.hpp"
#include "core/io/relink_textures.hpp"
#include "core/io/save_character.hpp"
#include "tests/core/io/exchange/exported.hpp"
#include "tests/support/rig_files.hpp"
#include "tests/support/textures.hpp"
#include "tests/support/update.hpp"

#include <nlohmann/json.hpp>
#include <stb_image.h>

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;
using Json = nlohmann::json;

namespace {

std::string bytesAs(const Character& character, std::string_view name)
{
    const ScratchFolder folder;
    REQUIRE(saveCharacter(character, folder / name));
    return valueOf(readFile(folder / name));
}

Json gltfOf(const Character& character, std::string_view name = "out.glb")
{
    std::string_view chunk;
    return gltf_reader::parseDocument(bytesAs(character, name), chunk);
}

std::vector<int> rgbaOf(const std::string& image)
{
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(image.data()), static_cast<int>(image.size()), &width,
                              &height, nullptr, 4),
        stbi_image_free);
    return {pixels.get(), pixels.get() + 4L * width * height};
}

/// `skinnedFbx` with a texture on each of these properties, linked to a TGA of that name.
std::string texturedFbx(std::initializer_list<std::string> slots, const std::string& settings = {})
{
    FbxFile file = skinnedFbx();
    for (int id = 60; const std::string& slot : slots) {
        std::string body = "Properties70: {\n" + settings;
        body.append("}\nFileName: \"D:\\art\\")
            .append(slot)
            .append(".tga\"\nRelativeFilename: \"..\\art\\")
            .append(slot)
            .append(".tga\"\n");
        file.object("Texture", id, slot, "", body).connect(id, 12, slot);
        ++id;
    }
    return file.text();
}

const Material& firstOf(const Character& character)
{
    return character.materials[MaterialIndex()];
}

/// `skinnedGltf` with these members on its material, and with three images that are not there.
Character gltfWith(std::string_view material, std::string_view more = {})
{
    GltfFile file = skinnedGltf();
    file.members = replaced(file.members, R"("pbrMetallicRoughness":{"baseColorFactor":[1,0,0,1]})", material);
    file.members += R"(,"samplers":[{"wrapS":33071,"wrapT":33648,"magFilter":9728}],
"textures":[{"source":0},{"source":1},{"source":2,"sampler":0}],"images":[{"uri":"0.png"},{"uri":"1.png"},{"uri":"a%20b.png"}])";
    file.members += more;
    return characterFrom("a.glb", file.glb());
}

std::string uriOf(const Json& gltf, const Json& texture)
{
    return gltf["images"][gltf["textures"][texture.get<int>()]["source"].get<int>()]["uri"];
}

} // namespace

TEST_CASE("A glTF material goes to glTF whole, with what we do not understand", "[exchange][gltf]")
{
    const Character leg = gltfWith(R"("alphaMode":"BLEND","emissiveFactor":[0.5,0,0],"extras":{"note":"wet"},
"pbrMetallicRoughness":{"roughnessFactor":0.25,"baseColorTexture":{"index":2,"texCoord":1,
"extensions":{"KHR_texture_transform":{"offset":[0.25,0.5],"rotation":0.5,"scale":[5,10]}}}},
"normalTexture":{"index":1,"scale":0.5},"extensions":{"KHR_materials_clearcoat":{"clearcoatTexture":{"index":0}}})",
                                   R"(,"extras":{"studio":7})");
    const Json gltf = gltfOf(leg);
    const Json& material = gltf["materials"][0];
    const Json& paint = material["pbrMetallicRoughness"]["baseColorTexture"];
    CHECK(material["alphaMode"] == "BLEND");
    CHECK(material["doubleSided"] == false);
    CHECK(material["emissiveFactor"] == Json{0.5, 0, 0});
    CHECK(material["pbrMetallicRoughness"]["metallicFactor"] == 1);
    CHECK(material["pbrMetallicRoughness"]["roughnessFactor"] == 0.25);
    CHECK(material["normalTexture"]["scale"] == 0.5);
    CHECK(material["extras"]["note"] == "wet");
    CHECK(gltf["extras"]["studio"] == 7);
    CHECK(paint["texCoord"] == 1);
    CHECK(paint["extensions"]["KHR_texture_transform"] ==
          Json::parse(R"({"offset":[0.25,0.5],"rotation":0.5,"scale":[5,10]})"));
    CHECK(uriOf(gltf, paint["index"]) == "a%20b.png");
    CHECK(gltf["samplers"][gltf["textures"][paint["index"].get<int>()]["sampler"].get<int>()] ==
          Json::parse(R"({"wrapS":33071,"wrapT":33648,"magFilter":9728})"));
    CHECK(uriOf(gltf, material["extensions"]["KHR_materials_clearcoat"]["clearcoatTexture"]["index"]) == "0.png");
    CHECK(gltf["extensionsUsed"] == Json{"KHR_materials_clearcoat", "KHR_texture_transform"});

    const ScratchFolder folder;
    CHECK_THAT(messagesOf(valueOf(saveCharacter(leg, folder / "a.fbx"))),
               Contains("the glTF extensions and extras of 'Red'") && Contains("mirrored tiling"));
    const Material back = firstOf(valueOf(readCharacter(folder / "a.fbx")).character);
    CHECK(back.metal == 1);
    CHECK(back.roughness == 0.25);
    CHECK(back.map(MapKind::Colour)->imageFromUv().isApprox(firstOf(leg).map(MapKind::Colour)->imageFromUv(), 1e-5F));
}

TEST_CASE("A texture's tiling means the same in FBX, glTF and USD", "[exchange][fbx]")
{
    const Character leg =
        characterFrom("a.fbx", texturedFbx({"DiffuseColor"}, FbxFile::property("Scaling", "4,2,1") +
                                                                 FbxFile::property("Translation", "0.5,0.25,0") +
                                                                 FbxFile::property("Rotation", "0,0,90")));
    // From the bottom left, (1, 1) is scaled to (4, 2), turned to (-2, 4) and moved to (-1.5, 4.25).
    CHECK((firstOf(leg).map(MapKind::Colour)->imageFromUv() * Vec2f(1, 0)).isApprox(Vec2f(-1.5, 1 - 4.25), 1e-5F));
    CHECK(firstOf(leg).colour == Colour{1, 0, 0});
    CHECK_THAT(bytesAs(leg, "a.usda"), Contains("inputs:rotation = 90") && Contains("inputs:scale = (4, 2)"));
}

TEST_CASE("A texture that is not here keeps its link in every export, and can be relinked", "[exchange][fbx]")
{
    const ScratchFolder folder;
    Character leg =
        valueOf(readCharacter(folder.write("rig/a.fbx", texturedFbx({"DiffuseColor", "NormalMap", "ReflectionColor"}))))
            .character;
    CHECK_THAT(bytesAs(leg, "b.fbx"), Contains("D:\\art\\NormalMap.tga") && Contains("..\\art\\ReflectionColor.tga"));
    for (const char* name : {"b.glb", "b.usda", "b.x3d"})
        CHECK_THAT(bytesAs(leg, name), Contains("../art/DiffuseColor.tga"));

    CHECK_FALSE(relinkTextures(leg, folder.path()));
    folder.write("found/DiffuseColor.tga", tgaImage({{9, 9, 9}}));
    folder.write("found/deep/art/diffusecolor.TGA", tgaImage({{1, 2, 3}}));
    folder.write("later/NormalMap.png", pngImage());
    REQUIRE(relinkTextures(leg, folder / "found"));
    REQUIRE(relinkTextures(leg, folder / "later"));
    update(leg);
    REQUIRE(saveCharacter(leg, folder / "a.rigw"));
    const Character reopened = valueOf(openCharacter(folder / "a.rigw")).character;
    CHECK(imageOf(firstOf(reopened), MapKind::Normal) == pngImage());
    CHECK(imageOf(firstOf(reopened)) == tgaImage({{1, 2, 3}}));
    CHECK(absentTextures(reopened) == std::vector<std::string>{"ReflectionColor.tga"});
}

TEST_CASE("Maps are merged, parted and converted to suit a format", "[exchange]")
{
    Character leg = characterFrom("a.glb", skinnedGltf().glb());
    leg.materials[MaterialIndex()].maps = {
        {MapKind::Colour, mapOfImage("a.tga", tgaImage({{10, 20, 30}, {40, 50, 60}}))},
        {MapKind::Opacity, mapOfImage("b.tga", tgaImage({{128, 128, 128}}))},
        {MapKind::Metal, mapOfImage("c.tga", tgaImage({{7, 7, 7}}))},
        {MapKind::Roughness, mapOfImage("d.tga", tgaImage({{9, 9, 9}}))}};
    const Opened packed = exportedAs(leg, "out.glb");
    CHECK(messagesOf(packed.warnings).empty());
    CHECK(rgbaOf(imageOf(firstOf(packed.character))) == std::vector{10, 20, 30, 128, 40, 50, 60, 128});
    CHECK(rgbaOf(imageOf(firstOf(packed.character), MapKind::MetalRoughness)) == std::vector{255, 9, 7, 255});

    const Character parted = exportedAs(packed.character, "out.fbx").character;
    CHECK(rgbaOf(imageOf(firstOf(parted), MapKind::Metal)).at(0) == 7);
    CHECK(rgbaOf(imageOf(firstOf(parted), MapKind::Roughness)).at(0) == 9);
}

TEST_CASE("An opacity map whose alpha is solid counts by its brightness", "[exchange]")
{
    Character leg = characterFrom("a.glb", skinnedGltf().glb());
    std::string mask = tgaImage({{60, 60, 60}}) + '\xFF';
    mask[16] = 32; // Bits a pixel.
    leg.materials[MaterialIndex()].maps = {{MapKind::Opacity, mapOfImage("b.tga", mask)}};
    CHECK(rgbaOf(imageOf(firstOf(exportedAs(leg, "out.glb").character))) == std::vector{255, 255, 255, 60});
}

TEST_CASE("What a source holds that is not read is named by every export", "[exchange]")
{
    const Character lod =
        gltfWith(R"("extensions":{"MSFT_lod":{"ids":[1]}})", R"(,"extensionsUsed":["MSFT_lod"],"cameras":[{}])");
    CHECK_FALSE(gltfOf(lod)["materials"][0].contains("extensions"));
    CHECK_THAT(messagesOf(exportedAs(lod, "out.glb").warnings), Contains("extension MSFT_lod") && Contains("cameras"));

    const std::string creased = replaced(skinnedFbx().text(), "LayerElementMaterial: 0",
                                         "LayerElementEdgeCrease: 0 {\n}\nLayerElementMaterial: 0");
    CHECK_THAT(messagesOf(exportedAs(characterFrom("a.fbx", creased), "out.fbx").warnings), Contains("creases"));
}

TEST_CASE("A copyright goes through every format that has text", "[exchange]")
{
    const std::string text =
        replaced(skinnedGltf().json("a.bin"), R"("version":)", R"("copyright":"CC-BY, \"A\" & B","version":)");
    const ScratchFolder folder;
    folder.write("a.bin", skinnedGltf().buffer());
    const Character leg = valueOf(readCharacter(folder.write("a.gltf", text))).character;
    for (const char* name : {"out.glb", "out.fbx", "out.x3d"})
        CHECK(exportedAs(leg, name).character.notes->credits.at(0).text == R"(CC-BY, "A" & B)");
    CHECK_THAT(bytesAs(leg, "a.usda"), Contains("string copyright = "));
    CHECK_THAT(messagesOf(exportedAs(leg, "out.bvh").warnings), Contains("the copyright"));
}

TEST_CASE("A VRM's data follows its nodes and meshes into a .vrm, and nowhere else", "[exchange][gltf]")
{
    const Character avatar = gltfWith(R"("doubleSided":true)", R"(,"extensions":{
"VRMC_vrm":{"meta":{"name":"Ann","thumbnailImage":1},"humanoid":{"humanBones":{"hips":{"node":0}}},
"expressions":{"preset":{"aa":{"morphTargetBinds":[{"node":3,"index":0},{"node":3,"index":5}]}}}},
"VRMC_springBone":{"springs":[{"center":1,"joints":[{"node":2}]}]}})");
    const Json gltf = gltfOf(avatar, "out.vrm");
    const auto nameAt = [&](const char* place) {
        return gltf["nodes"][gltf["extensions"].at(Json::json_pointer(place)).get<int>()]["name"];
    };
    CHECK(nameAt("/VRMC_vrm/humanoid/humanBones/hips/node") == "Hip");
    CHECK(nameAt("/VRMC_vrm/expressions/preset/aa/morphTargetBinds/0/node") == "Leg");
    CHECK(gltf["extensions"]["VRMC_vrm"]["expressions"]["preset"]["aa"]["morphTargetBinds"].size() == 1);
    CHECK(nameAt("/VRMC_springBone/springs/0/center") == "Knee");
    CHECK(nameAt("/VRMC_springBone/springs/0/joints/0/node") == "Toe");
    CHECK(gltf["images"][gltf["extensions"]["VRMC_vrm"]["meta"]["thumbnailImage"].get<int>()]["uri"] == "1.png");
    CHECK_FALSE(gltfOf(avatar).contains("extensions"));

    const ScratchFolder folder;
    CHECK_FALSE(saveCharacter(smilingHuman(), folder / "a.vrm"));
}

TEST_CASE("VRM's node constraints are played", "[exchange][gltf]")
{
    // At 1 s the knee has turned a quarter about Z from its bind pose, which takes the toe to (4, 6, 0).
    const auto [constraint, tip] =
        GENERATE(table<std::string, Vec3>({{R"("rotation":{"source":1})", {0, 11, 0}},
                                           {R"("roll":{"source":1,"rollAxis":"X"})", {1, 10, 0}},
                                           {R"("roll":{"source":1,"rollAxis":"Z","weight":0.5})", {0.7071, 10.7071, 0}},
                                           {R"("aim":{"source":2,"aimAxis":"NegativeX"})", {-0.7071, 10.7071, 0}}}));
    GltfFile file = skinnedGltf();
    file.members = replaced(file.members, R"("children":[1])", R"("children":[1,4])");
    file.members =
        replaced(file.members, R"("skin":0}])",
                 R"("skin":0},{"name":"Follower","children":[5],"extensions":{"VRMC_node_constraint":{"constraint":{)" +
                     constraint + R"(}}}},{"name":"End","translation":[1,0,0]}])");
    file.members = replaced(file.members, R"("rotation":[0,0,0.70710678,0.70710678],)", "");
    const Character avatar = characterFrom("a.vrma", file.glb());
    CHECK((posedAt(avatar, 1)[boneNamed(avatar, "End")].translation() - tip).norm() < 1e-3);
}

TEST_CASE("H-Anim keeps its sites, masses, limits and credits, and landmarks can be edited", "[exchange][hanim]")
{
    Character figure = characterFrom("a.x3d", R"(<X3D><head><meta name='license' content='CC0'/></head><Scene>
<HAnimHumanoid name='Ann' info='"authorName=A \"B\""'><HAnimJoint name='base' center='0 1 0' containerField='skeleton'>
<HAnimSegment name='low' mass='12' centerOfMass='0 1.2 0'><HAnimSite name='navel_pt' translation='0 1.1 0.1'/></HAnimSegment>
<HAnimJoint name='mid' center='0 2 0' ulimit='0.5 0 0' llimit='-1 0 0'/></HAnimJoint></HAnimHumanoid></Scene></X3D>)");
    REQUIRE(addLandmark(figure, boneNamed(figure, "mid")));
    REQUIRE(moveLandmark(figure, "mid_pt", {0.5, 2, 0}));
    CHECK_FALSE(renameLandmark(figure, "mid_pt", "navel_pt"));
    update(figure);

    const Character back = exportedAs(figure, "out.x3d").character;
    REQUIRE(back.hanim->landmarks.size() == 2);
    CHECK(back.hanim->landmarks[0].name == "navel_pt");
    CHECK(back.hanim->landmarks[0].inBone.isApprox(Vec3(0, 0.1, 0.1), 1e-5));
    CHECK(back.hanim->landmarks[1].inBone.isApprox(Vec3(0.5, 0, 0), 1e-5));
    REQUIRE(back.hanim->segments.size() == 2);
    CHECK(back.hanim->segments[0].kilograms == 12);
    CHECK(back.hanim->segments[0].centreOfMass.isApprox(Vec3(0, 0.2, 0), 1e-5));
    CHECK(back.hanim->segments[1].kilograms == 0);
    CHECK(back.hanim->segments[1].upperRadians == Vec3(0.5, 0, 0));
    REQUIRE(back.notes->credits.size() == 2);
    CHECK(back.notes->credits[1].text == R"(A "B")");

    Character human = smilingHuman();
    REQUIRE(addLandmark(human, BoneIndex()));
    CHECK(exportedAs(human, "out.glb").character.hanim->landmarks.size() == 1);
    CHECK_THAT(messagesOf(exportedAs(figure, "out.glb").warnings), Contains("landmarks"));
}
