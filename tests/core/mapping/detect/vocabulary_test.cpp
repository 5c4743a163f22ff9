#include "core/mapping/detect/vocabulary.hpp"
#include "tests/support/catch.hpp"

#include <fmt/format.h>

using namespace rigwright;
using namespace rigwright::detect;

namespace {

std::string spelt(Meanings meanings)
{
    std::vector<std::string_view> found;
    for (const Meaning meaning : enumValues<Meaning>())
        if (meanings.has(meaning))
            found.push_back(nameOf(meaning));
    return fmt::format("{}", fmt::join(found, " "));
}

} // namespace

TEST_CASE("Bone names are read in any style and language", "[detect]")
{
    const auto [name, meanings] = GENERATE(table<std::string, std::string>({
        {"mixamorig:LeftForeArm", "left front arm elbow"},
        {"Bip001 L Toe0", "left toe"},
        {"upperarm_twist_01_r", "right upper arm upperArm twist"},
        {"lThigh", "left thigh"},
        {"lfoot", "left foot"},
        {"RTHIGH", "right thigh"},
        {"DEF-shin.L.001", "left knee deform"},
        {"ValveBiped.Bip01_R_Calf", "right knee"},
        {"CC_Base_L_Clavicle", "left clavicle"},
        {"Back_Leg_Upper_L", "left upper hind leg thigh"},
        {"tail:Hand", "hand"},
        {"dragontail3", "tail"},
        {"ponytail", "dress"},
        {"Armature", "root"},
        {"Épaule_Gauche", "left shoulder"},
        {"cabeça", "head"},
        {"Unterschenkel_rechts", "right knee"},
        {"ЛевоеБедро", "left thigh"},
        {"左ひじ", "left elbow"},
        {"右足首", "right foot"},
        {"左足ＩＫ", "left leg control"},
        {"左手腕", "left hand"},
        {"오른쪽무릎", "right knee"},
        {"Bone.014", ""},
        {"warmth", ""},
    }));
    CAPTURE(name);
    CHECK(spelt(readName(name)) == meanings);
}

TEST_CASE("A word that every bone has says nothing", "[detect]")
{
    Skeleton skeleton;
    for (const char* part : {"Hips", "Spine", "Head", "Arm", "Leg", "Tail"})
        skeleton.add(makeBone(fmt::format("Wing_{}", part), {}, {}));
    CHECK(spelt(readNames(skeleton)[BoneIndex{3}]) == "arm");
}
