#include "core/io/gcha/write_assets.hpp"

#include "core/base/paths.hpp"
#include "core/io/gcha/asset_groups.hpp"
#include "core/io/gcha/layout.hpp"
#include "core/io/import/find_linked_file.hpp"
#include "core/io/import/names.hpp"
#include "core/io/import/text.hpp"
#include "core/io/linked_files.hpp"
#include "core/io/save_character.hpp"
#include "core/skin/skinning.hpp"

#include <fmt/format.h>

#include <set>

namespace rigwright::gcha {
namespace {

namespace fs = std::filesystem;

class AssetWriter {
public:
    AssetWriter(Output& output, const Input& carried, const Character& character, const fs::path& file)
        : m_output(output), m_carried(carried), m_character(character), m_file(file), m_top(output.character())
    {
    }

    Diagnostics run(const fs::path& geometryFile)
    {
        for (const char* list : assetLists)
            m_top.append_child(list);
        const bool fromGcha = extensionOf(m_character.source.file) == gchaExtension;
        if (fromGcha || !m_carried.items(m_carried.character(), "meshAssets").empty())
            keepLists();
        else
            makeLists();

        if (!fromGcha || !geometryFile.empty())
            warnOfUnlistedMeshes();
        if (fromGcha)
            moveLinks();
        if (!geometryFile.empty())
            nameGeometry(geometryFile);
        else if (!fromGcha && !m_character.meshes.empty())
            nameGeometry(m_character.source.file);
        else if (!fromGcha && m_character.source.missing)
            warn("the source is missing, so its meshes are not listed");
        return std::move(m_warnings);
    }

private:
    void warn(std::string cause) { m_warnings.push_back(warning({.file = m_file, .cause = std::move(cause)})); }

    Xml pushObject(const char* list) { return m_output.object(push(m_top.child(list))); }

    void addEmptyCloth(Xml mesh) { add(m_output.object(mesh.append_child("clothAsset")), "filename", ""); }

    void keepLists()
    {
        for (const char* list : assetLists)
            Output::keep(m_top, m_carried.character(), {list});
        for (const Xml mesh : m_top.child("meshAssets").children("element"))
            if (!mesh.first_child().empty() && mesh.child("clothAsset").empty())
                addEmptyCloth(mesh);
        const std::optional<std::vector<VariantGroup>> kept = readVariants(m_carried);
        if (kept.value_or(std::vector<VariantGroup>()) != m_character.body.variants)
            replaceKeptGroups();
        else if (kept && kept->size() < m_carried.items(m_carried.character(), "allAssetGroups").size())
            renameMainGroup();
    }

    /// It is known by having the character's name, which may have changed.
    void renameMainGroup()
    {
        Xml main = m_top.child("allAssetGroups").child("element");
        if (main.remove_child("name"))
            set(main.prepend_child("name"), m_character.name);
    }

    void warnOfUnlistedMeshes()
    {
        std::set<std::string> listed;
        for (const Xml mesh : m_carried.items(m_carried.character(), "meshAssets"))
            listed.insert(textOf(mesh.child("name")));
        if (listed.empty())
            return;
        for (const Mesh& mesh : m_character.meshes)
            if (listed.insert(mesh.name).second)
                warn(fmt::format("mesh '{}' is left out, since the lists of the .gcha that was opened lack it",
                                 mesh.name));
    }

    /// Every mesh, its variants, and a shading group for each material.
    void makeLists()
    {
        std::map<std::string, std::set<MaterialIndex>> meshes;
        for (const Mesh& mesh : m_character.meshes)
            if (auto& materials = meshes[mesh.name]; mesh.material)
                materials.insert(*mesh.material);
        for (const auto& [name, materials] : meshes) {
            Xml mesh = pushObject("meshAssets");
            add(mesh, "name", name);
            const Xml groups = mesh.append_child("shadingGroups");
            for (const MaterialIndex material : materials)
                set(push(groups), material);
            mesh.append_child("excludedAssets");
            addEmptyCloth(mesh);
        }
        for (const Material& material : m_character.materials) {
            Xml group = pushObject("shadingGroups");
            add(group, "name", material.name);
            group.append_child("shaderAssets");
            group.append_child("shaderAttributes");
        }
        makeGroups();
        Xml rendering = pushObject("renderingTypes");
        add(rendering, "name", "default");
        rendering.append_child("weightOverrides");
        add(rendering, "parentRenderingType", -1);
    }

    /// Exclusions and weight overrides name groups by their place, so they cannot outlive a change of the groups.
    void replaceKeptGroups()
    {
        bool lost = false;
        const auto clear = [&](const char* list, const char* field) {
            for (const Xml object : m_top.child(list).children("element")) {
                lost = lost || !object.child(field).first_child().empty();
                object.child(field).remove_children();
            }
        };
        clear("allAssetGroups", "excludedAssets");
        clear("meshAssets", "excludedAssets");
        clear("renderingTypes", "weightOverrides");
        if (lost)
            warn("the mesh variants have changed, so the old groups' exclusions and weight overrides are left out");
        m_top.child("mainAssetGroups").remove_children();
        m_top.child("allAssetGroups").remove_children();
        makeGroups();
    }

    void makeGroups()
    {
        if (const std::vector<std::string> unlisted = writeVariants(m_output, m_character); !unlisted.empty())
            warn(fmt::format("{}: not among the meshes, and left out of the variants", listNames(unlisted)));
    }

    /// A relative path that led to a file from the old .gcha must lead to it from the new one.
    void moveLinks()
    {
        for (const Xml asset : m_top.child("geometryAssets").children("element")) {
            const std::string link = textOf(asset.child("filename"));
            if (isRemote(link))
                continue;
            const fs::path geometry = followLink(m_character.source.file, link);
            std::error_code ignored;
            if (fs::exists(geometry, ignored) && followLink(m_file, link) != geometry)
                asset.child("filename").attribute("value") = repairName(linkFrom(m_file, geometry)).c_str();
        }
    }

    void nameGeometry(const fs::path& geometryFile)
    {
        const ModelPose rest = toModel(m_character.skeleton, restPose(m_character.skeleton));
        Bounds bounds;
        for (const Mesh& mesh : m_character.meshes)
            for (const Vec3& position : skinnedPositions(mesh, rest, Affine::Identity()))
                if (position.allFinite())
                    bounds.extend(position);

        Xml asset = m_top.child("geometryAssets").child("element");
        if (asset.empty())
            asset = pushObject("geometryAssets");
        asset.remove_child("filename");
        asset.remove_child("halfExtents");
        set(asset.prepend_child("halfExtents"), bounds.isEmpty() ? Vec3::Zero() : Vec3(bounds.sizes() / 2));
        set(asset.prepend_child("filename"), linkFrom(m_file, geometryFile));
    }

    Output& m_output;
    const Input& m_carried;
    const Character& m_character;
    const fs::path& m_file;
    Xml m_top;
    Diagnostics m_warnings;
};

} // namespace

Diagnostics writeAssets(Output& output, const Input& carried, const Character& character, const fs::path& file,
                        const fs::path& geometryFile)
{
    return AssetWriter(output, carried, character, file).run(geometryFile);
}

} // namespace rigwright::gcha
