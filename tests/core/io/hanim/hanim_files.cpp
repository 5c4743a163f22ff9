#include "tests/core/io/hanim/hanim_files.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <cmath>
#include <numbers>
#include <vector>

namespace rigwright::test {
namespace {

struct Link {
    std::string_view name;
    double x = 0;
    double y = 0;
    double z = 0;
};

/// Opens a joint for each link; one with no name is an End Site. X is mirrored on the right.
std::string opened(std::string_view side, const std::vector<Link>& links)
{
    std::string text;
    for (const auto& [name, x, y, z] : links) {
        text += name.empty() ? "End Site" : fmt::format("JOINT {}{}", side, name);
        text += fmt::format("\n{{\nOFFSET {} {} {}\n", side == "Right" ? -x : x, y, z);
        text += name.empty() ? "" : "CHANNELS 3 Zrotation Yrotation Xrotation\n";
    }
    return text;
}

std::string closed(std::size_t joints)
{
    return fmt::format("{}\n", fmt::join(std::vector(joints, '}'), "\n"));
}

std::string branch(std::string_view side, const std::vector<Link>& links)
{
    return opened(side, links) + closed(links.size());
}

} // namespace

std::string captureHeader(std::size_t frames)
{
    std::string text = "HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\n"
                       "CHANNELS 6 Xposition Yposition Zposition Zrotation Yrotation Xrotation\n";
    for (const char* side : {"Left", "Right"})
        text += branch(side, {{"Pelvis", 2, -1},
                              {"UpLeg", 7, -5},
                              {"Leg", 14, -40},
                              {"Foot", 14, -40},
                              {"Toe", 2, -6, 13},
                              {"", 0, 0, 7}});
    text += opened("", {{"Waist", 0, 8}, {"Spine", 0, 14}, {"Chest", 0, 14}});
    text += branch("", {{"Neck", 0, 17}, {"Neck1", 0, 5}, {"Head", 0, 5, 1}, {"", 0, 19}});
    for (const char* side : {"Left", "Right"})
        text += opened(side, {{"Shoulder", 3, 11}, {"Arm", 15}, {"ForeArm", 28}, {"Hand", 26}}) +
                branch(side, {{"Fingers", 8}, {"Fingers1", 4}, {"", 5}}) +
                branch(side, {{"Thumb", 2, 0, 3}, {"", 5, 0, 5}}) + closed(4);
    return text + closed(4) + fmt::format("MOTION\nFrames: {}\nFrame Time: 0.0166667\n", frames);
}

std::string captureRows(std::size_t frames)
{
    constexpr int angles = 3 * 31;
    std::string text;
    for (std::size_t frame = 0; frame < frames; ++frame) {
        const double phase = 2 * std::numbers::pi * static_cast<double>(frame) / 3600;
        text += fmt::format("{:.4f} {:.4f} {:.4f}", 200 * std::sin(phase), 92 + std::sin(60 * phase),
                            150 * std::cos(phase));
        for (int angle = 0; angle < angles; ++angle)
            text += fmt::format(" {:.4f}", 12 * std::sin((17 + angle) * phase + angle));
        text += '\n';
    }
    return text;
}

std::string postX3d()
{
    return R"(<?xml version="1.0" encoding="UTF-8"?>
<X3D profile='Immersive' version='4.0'><head><component name='HAnim' level='2'/></head><Scene>
<HAnimHumanoid name='post' version='2.0'>
 <HAnimJoint DEF='root' name='humanoid_root' containerField='skeleton' center='0 1 0'
     skinCoordIndex='0 1' skinCoordWeight='1 0.5'>
  <HAnimJoint DEF='upper' name='vl5' center='0 2 0' skinCoordIndex='1 2' skinCoordWeight='0.5 1'>
   <HAnimDisplacer DEF='swell' name='swell_action' coordIndex='2' displacements='0 0 1'/>
   <HAnimSegment name='l5'>
    <Transform translation='0 2.5 0'><Shape>
     <Appearance><Material diffuseColor='1 0 0'/></Appearance><Box size='0.2 1 0.2'/>
    </Shape></Transform>
    <HAnimSite name='l5_tip' translation='0 3 0'/>
   </HAnimSegment>
  </HAnimJoint>
 </HAnimJoint>
 <Coordinate DEF='points' containerField='skinCoord' point='0 1 0, 1 2 0, 0 3 0'/>
 <Shape containerField='skin'><IndexedFaceSet coordIndex='0 1 2 -1'><Coordinate USE='points'/></IndexedFaceSet></Shape>
 <HAnimJoint USE='root' containerField='joints'/><HAnimJoint USE='upper' containerField='joints'/>
 <HAnimMotion name='Hop' frameDuration='0.5' joints='HumanoidRoot IGNORED vl5'
     channels='3 Xposition Yposition Zposition 1 Xrotation 2 Zrotation Xrotation' values='0 0 0 7 0 0  0 4 0 7 90 90'/>
</HAnimHumanoid>
<TimeSensor DEF='Bend' cycleInterval='2' loop='true'/>
<OrientationInterpolator DEF='turn' key='0 1' keyValue='0 0 1 0, 0 0 1 1.5707963'/>
<ScalarInterpolator DEF='grow' key='0 1' keyValue='0 1'/>
<ROUTE fromNode='Bend' fromField='fraction_changed' toNode='turn' toField='set_fraction'/>
<ROUTE fromNode='Bend' fromField='fraction_changed' toNode='grow' toField='set_fraction'/>
<ROUTE fromNode='turn' fromField='value_changed' toNode='upper' toField='set_rotation'/>
<ROUTE fromNode='grow' fromField='value_changed' toNode='swell' toField='weight'/>
</Scene></X3D>
)";
}

std::string postVrml()
{
    return R"(#VRML V2.0 utf8
PROTO Joint [ exposedField SFString name "]" exposedField MFNode children [] ] { Transform { children IS children } }
EXTERNPROTO Humanoid [ exposedField SFString name ] "humanoid.wrl"
Humanoid { name "post" humanoidBody [
 DEF root Joint { name "HumanoidRoot" center 0 1 0 skinCoordIndex [0, 1] skinCoordWeight [1, .5] children [
  DEF upper Joint { name "vl5" center 0 2 0 skinCoordIndex [1 2] skinCoordWeight [0.5 # The elbow's [half].
    +1]
   displacers DEF swell Displacer { name "swell_action" coordIndex 2 displacements 0 0 1 }
   children Segment { name "l5" children [
    Transform { translation 0 2.5 0 children Shape {
     appearance Appearance { material Material { diffuseColor 1 0 0 } } geometry Box { size 0.2 1 0.2 } } }
    Site { name "l5_tip" translation 0 3 0 } ] } } ] } ]
 skinCoord DEF points Coordinate { point [0 1 0, 1 2 0, 0 3 0] }
 skin Shape { geometry IndexedFaceSet { solid FALSE coordIndex [0 1 2] coord USE points } }
 joints [USE root, USE upper] }
DEF Bend TimeSensor { cycleInterval 2 loop TRUE }
DEF turn OrientationInterpolator { key [0 1] keyValue [0 0 1 0, 0 0 1 1.5707963] }
DEF grow ScalarInterpolator { key [0 1] keyValue [0 1] }
Script { eventIn SFTime go field SFNode who USE root url "javascript: function go() { who = \"}\"; }" }
ROUTE Bend.fraction_changed TO turn.set_fraction
ROUTE Bend . fraction_changed TO grow.set_fraction
ROUTE turn.value_changed TO upper.set_rotation
ROUTE grow.value_changed TO swell.weight
)";
}

std::string gzipped(std::string text)
{
    std::string packed(text.size() + 1000, '\0');
    z_stream stream{};
    deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
    stream.next_in = reinterpret_cast<Bytef*>(text.data());
    stream.avail_in = static_cast<uInt>(text.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

} // namespace rigwright::test
