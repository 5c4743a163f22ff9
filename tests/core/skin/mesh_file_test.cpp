#include "core/character/skinning.hpp"
#include "core/formats/mesh/obj.hpp"
#include "core/formats/mesh/read_mesh_file.hpp"
#include "core/ik/bone_edits.hpp"
#include "core/io/open_character.hpp"
#include "core/io/save_character.hpp"
#include "core/pose/poser.hpp"
#include "core/skin/auto_skin.hpp"
#include "core/skin/skin_edits.hpp"
#include "core/skin/skin_rules.hpp"
#include "core/skin/smartskin_edits.hpp"
#include "core/skin/vertex_moves.hpp"
#include "tests/core/skin/skin_shapes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/rig_files.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/update.hpp"

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

/// A project whose source is a rig with no mesh, with a tube added, skinned and corrected.
struct SavedArm {
    SavedArm()
    {
        valueOf(saveCharacter(bareArm(), folder / "rig.glb"));
        arm = valueOf(readCharacter(folder / "rig.glb")).character;
        folder.write("art/tube.mtl", "newmtl red\nKd 1 0 0\n");
        const auto file = folder.write("art/tube.obj", "mtllib tube.mtl\nusemtl red\n" + tubeObj());
        REQUIRE(addMesh(arm, file, valueOf(readMeshFile(file)).content) == "tube");
        update(arm);
        REQUIRE(skinAutomatically(arm, "tube"));
        update(arm);
        REQUIRE(addSmartskin(arm, boneNamed(arm, "Lower"), SmartDrive::Rotation));
        REQUIRE(setTurnDegrees(arm, boneNamed(arm, "Lower"), {0, 20, 70}));
        const GrabbedVertex biceps{{0, vertexAt(arm, arm.meshes[0], {0.5, 1.1, 0})}};
        REQUIRE(moveVertices(arm, Poser(arm).pose(), 0, std::array{biceps}, {0, 0.2, 0}));
        update(arm);
        valueOf(saveCharacter(arm, project));
    }

    [[nodiscard]] Character reopened() const { return valueOf(readCharacter(project)).character; }

    void checkShowsTheSame(const Character& other) const
    {
        REQUIRE(other.meshes.size() == 1);
        CHECK(other.materials == arm.materials);
        const ShownSkin ours(arm, Poser(arm).pose());
        const ShownSkin theirs(other, Poser(other).pose());
        double furthest = 0;
        for (std::uint32_t vertex = 0; ours.contains({0, vertex}); ++vertex)
            furthest = std::max(furthest, (ours[{0, vertex}] - theirs[{0, vertex}]).norm());
        CHECK(furthest == 0);
    }

    ScratchFolder folder;
    std::filesystem::path project = folder / "arm.rigw";
    Character arm;
};

} // namespace

TEST_CASE("An OBJ's faces are read with their texture coordinates, normals and materials", "[obj]")
{
    const ObjModel model =
        valueOf(parseObj("# A comment\r\nv 0 0 0\r\nv 2 0 0 # Another\r\nv 0 \\\r\n 3 0\r\nvt 0.25 0.75\r\n"
                         "vn 0 1 0\r\nf 1 2 3\r\nusemtl Dark wood\r\nf -3/1/1 -2/1/1 -1//1\r\nl 1 2"));
    REQUIRE(model.parts.size() == 2);
    CHECK(model.parts[0].geometry.positions[2] == Vec3f(0, 3, 0));
    CHECK(model.parts[0].geometry.normals[0] == Vec3f(0, 0, 1));
    CHECK(model.parts[1].material == "Dark wood");
    CHECK(model.parts[1].geometry.normals[0] == Vec3f(0, 1, 0));
    CHECK(model.parts[1].geometry.uvSets.at(0).values.at(0) == Vec2f(0.25F, 0.25F));
    CHECK_THAT(messagesOf(model.warnings), Contains("1 points, lines and curves are left out"));
    CHECK(valueOf(parseObj(boxObj({0, 0, 0}, 1))).parts[0].geometry.positions.size() == 24); // Its edges stay sharp.
    CHECK(parseMtl("newmtl a\nmap_Kd -s 1 1 1 -clamp on my skin.png\n")[0].textureLink == "my skin.png");
}

TEST_CASE("A concave face is filled, and no more", "[obj]")
{
    const ObjModel model = valueOf(parseObj("v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6\n"));
    const Geometry& geometry = model.parts[0].geometry;
    float area = 0;
    for (const auto& [a, b, c] : geometry.triangles)
        area += (geometry.positions[b] - geometry.positions[a])
                    .cross(geometry.positions[c] - geometry.positions[a])
                    .norm() /
                2;
    CHECK(area == Approx(3));
}

TEST_CASE("A bad OBJ is refused with its file, line and cause", "[obj]")
{
    const ScratchFolder folder;
    const auto errorIn = [&](const std::string& text) { return errorOf(readMeshFile(folder.write("bad.obj", text))); };
    CHECK_THAT(errorIn("v 0 0 0\nv 1 x 0\n"), Contains("bad.obj: line 2: 'x' is not a number"));
    CHECK_THAT(errorIn("v 0 0\n"), Contains("line 1: 'v' needs 3 numbers, and has 2"));
    CHECK_THAT(errorIn("v 0 0 0\n\nf 1 1 2\n"), Contains("line 3: there is no vertex 2"));
    CHECK_THAT(errorIn("v 0 0 0\n"), Contains("it has no faces"));
}

TEST_CASE("An added mesh is given the unit that suits the bones, and can be placed", "[obj]")
{
    const ScratchFolder folder;
    const auto file = folder.write("box.obj", boxObj({100, 100, 0}, 80));
    Character arm = bareArm();
    REQUIRE(addMesh(arm, file, valueOf(readMeshFile(file)).content) == "box");
    update(arm);
    CHECK(placementOf(arm, arm.skin->addedMeshes[0]).metresPerUnit == Approx(0.01));

    REQUIRE(placeMesh(arm, "box", {0.001, {0, 0, 90}, {0, 2, 0}}));
    update(arm);
    CHECK_NOTHROW(vertexAt(arm, arm.meshes[0], {-0.18, 2.18, 0.08}));
    CHECK(addMesh(arm, file, arm.sources.meshes.begin()->second) == "box_2");
    REQUIRE(removeMesh(arm, "box"));
    update(arm);
    CHECK(arm.meshes.size() == 1);
}

TEST_CASE("A rig's mesh is added as it stands in its bind pose, and an OBJ opens by itself", "[obj]")
{
    const ScratchFolder folder;
    const auto leg = folder.write("leg.glb", skinnedGltf().glb());
    Character arm = bareArm();
    REQUIRE(addMesh(arm, leg, valueOf(readMeshFile(leg)).content));
    update(arm);
    CHECK_NOTHROW(vertexAt(arm, arm.meshes[0], {6, 4, 0}));
    CHECK(unskinnedMeshes(arm) == std::vector<std::string>{"leg"});

    const Character box = valueOf(openCharacter(folder.write("box.obj", boxObj({0, 90, 0}, 90)))).character;
    CHECK(box.skeleton.size() == 1);
    CHECK_NOTHROW(vertexAt(box, box.meshes.at(0), {0.9, 1.8, 0.9}));
}

TEST_CASE("A source mesh that rests away from its bind pose stays put in the bind pose when it is weighted anew",
          "[obj]")
{
    const ScratchFolder folder;
    Character leg = valueOf(readCharacter(folder.write("leg.glb", skinnedGltf().glb()))).character;
    const ModelPose bind = toModel(leg.skeleton, sourcePose(leg.skeleton, &SourcePoses::bind));
    const std::vector<Vec3> before = skinnedPositions(leg.meshes[0], bind, Affine::Identity());
    REQUIRE(setWeighting(leg, {leg.meshes[0].name, WeightOrigin::OneBone, boneNamed(leg, "Toe")}));
    update(leg);
    for (std::size_t i = 0; const Vec3& after : skinnedPositions(leg.meshes[0], bind, Affine::Identity()))
        CHECK(after.isApprox(before[i++], 1e-6));
}

TEST_CASE_METHOD(SavedArm, "Skin work comes back the same, also when the folder has moved", "[project]")
{
    checkShowsTheSame(reopened());
    const ScratchFolder elsewhere;
    std::filesystem::rename(folder.path(), elsewhere / "moved");
    checkShowsTheSame(valueOf(readCharacter(elsewhere / "moved/arm.rigw")).character);
}

TEST_CASE_METHOD(SavedArm, "Skin work outlasts a save while its files are missing", "[project]")
{
    std::filesystem::rename(folder / "art", folder / "away");
    std::filesystem::remove(folder / "rig.glb");
    Character bare = reopened();
    CHECK(bare.meshes.empty());
    CHECK_THAT(messagesOf(skinProblems(bare)), Contains("'tube.obj' cannot be read"));
    valueOf(saveCharacter(bare, project));

    bare = reopened();
    const auto file = folder / "away/tube.obj";
    REQUIRE(relinkMesh(bare, "tube", file, valueOf(readMeshFile(file)).content));
    update(bare);
    checkShowsTheSame(bare);
}

TEST_CASE_METHOD(SavedArm, "Skin work suits a mesh whose vertices have changed, and says what it could not place",
                 "[project]")
{
    folder.write("art/tube.obj", tubeObj(-0.2, 2));
    const Character longer = reopened();
    const VertexPlace biceps{0, vertexAt(longer, longer.meshes[0], {0.5, 1.1, 0})};
    CHECK(ShownSkin(longer, Poser(longer).pose())[biceps].y() == Approx(1.3));
    CHECK(skinProblems(longer).empty());

    folder.write("art/tube.obj", tubeObj(1, 3));
    CHECK_THAT(messagesOf(skinProblems(reopened())), Contains("1 of the vertices that smartskin moves"));
}

TEST_CASE_METHOD(SavedArm, "A key may move more vertices than a project's list holds", "[project]")
{
    setMoves(arm.skin.edit().smartskins[0].keys[0], "tube", std::vector(20'001, VertexMove{}));
    valueOf(saveCharacter(arm, project));
    CHECK(movesOf(reopened().skin->smartskins[0].keys[0], "tube").size() == 20'001);
}
