#include "core/formats/exchange/fit_maps.hpp"

#include "core/base/paths.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <tuple>

namespace rigwright {
namespace {

using TexturePointer = std::shared_ptr<const Texture>;

struct ImageSize {
    int width = 0;
    int height = 0;
    int channels = 0; ///< Grey or RGB, and perhaps alpha. 0 if it cannot be decoded.
};

const stbi_uc* dataOf(const Texture& texture)
{
    return reinterpret_cast<const stbi_uc*>(texture.encoded.data());
}

ImageSize imageSizeOf(const Texture& texture)
{
    constexpr int longestSide = 16'384;
    ImageSize size;
    const bool known = std::in_range<int>(texture.encoded.size()) &&
                       stbi_info_from_memory(dataOf(texture), static_cast<int>(texture.encoded.size()), &size.width,
                                             &size.height, &size.channels) != 0;
    return known && std::max(size.width, size.height) <= longestSide ? size : ImageSize();
}

struct Decoded {
    ImageSize size;
    std::shared_ptr<const stbi_uc> rgba; ///< Null if it cannot be decoded.
};

Decoded decodeImage(const Texture& texture)
{
    Decoded image;
    auto& [width, height, channels] = image.size;
    if (imageSizeOf(texture).channels > 0)
        image.rgba.reset(stbi_load_from_memory(dataOf(texture), static_cast<int>(texture.encoded.size()), &width,
                                               &height, &channels, 4),
                         stbi_image_free);
    return image;
}

/// One of a new image's channels: 0 to 3 of a texture's RGBA, or white if that is null.
struct ChannelSource {
    TexturePointer texture;
    int channel = 0;
    auto operator<=>(const ChannelSource&) const = default;
};

/// As large as the largest of its sources. Null if one cannot be decoded.
TexturePointer composePng(const std::vector<ChannelSource>& sources, const std::string& name)
{
    std::map<TexturePointer, Decoded> images;
    ImageSize whole{.channels = static_cast<int>(sources.size())};
    for (const auto& [texture, channel] : sources) {
        if (!texture || images.contains(texture))
            continue;
        const auto& [size, rgba] = images[texture] = decodeImage(*texture);
        if (!rgba)
            return nullptr;
        whole.width = std::max(whole.width, size.width);
        whole.height = std::max(whole.height, size.height);
    }
    std::vector<stbi_uc> pixels(sources.size() * whole.width * whole.height, 255);
    for (std::size_t own = 0; own < sources.size(); ++own) {
        if (!sources[own].texture)
            continue;
        const auto& [size, rgba] = images.at(sources[own].texture);
        for (std::size_t at = own, y = 0; std::cmp_less(y, whole.height); ++y)
            for (std::size_t x = 0; std::cmp_less(x, whole.width); ++x, at += sources.size())
                pixels[at] =
                    rgba.get()[4 * (y * size.height / whole.height * size.width + x * size.width / whole.width) +
                               sources[own].channel];
    }
    Texture made{.name = name + ".png"};
    const auto append = [](void* texture, void* data, int count) {
        std::copy_n(static_cast<const std::byte*>(data), count,
                    std::back_inserter(static_cast<Texture*>(texture)->encoded));
    };
    if (stbi_write_png_to_func(append, &made, whole.width, whole.height, whole.channels, pixels.data(), 0) == 0)
        return nullptr;
    return std::make_shared<const Texture>(std::move(made));
}

class MapFitter {
public:
    explicit MapFitter(const FormatSupport& format) : m_format(format) {}

    void fit(Material& material)
    {
        using enum MapKind;
        const auto lacks = [&](MapKind kind) { return material.map(kind) && !m_format.maps.contains(kind); };
        const auto channel = [&](MapKind kind, int number) {
            return ChannelSource{material.map(kind) ? material.map(kind)->texture : nullptr, number};
        };
        if (lacks(Opacity))
            remake(material, {Colour, Opacity}, Colour, "",
                   {channel(Colour, 0), channel(Colour, 1), channel(Colour, 2),
                    channel(Opacity, hasAlpha(*material.map(Opacity)->texture) ? 3 : 0)});
        if ((lacks(Metal) || lacks(Roughness)) && m_format.maps.contains(MetalRoughness))
            remake(material, {Roughness, Metal}, MetalRoughness, "", {{}, channel(Roughness, 0), channel(Metal, 0)});
        if (lacks(MetalRoughness) && m_format.maps.contains(Metal)) {
            const TextureMap packed = *material.map(MetalRoughness);
            if (packed.texture->encoded.empty()) { // It cannot be parted, but its link can be kept.
                material.maps.erase(MetalRoughness);
                material.maps[Metal] = material.maps[Roughness] = packed;
                return;
            }
            if (remake(material, {MetalRoughness}, Metal, "_metal", {{packed.texture, 2}}))
                material.maps[MetalRoughness] = packed;
            remake(material, {MetalRoughness}, Roughness, "_roughness", {{packed.texture, 1}});
        }
        for (const MapKind kind : m_format.maps) {
            if (!material.map(kind) || m_format.holds(*material.map(kind)->texture))
                continue;
            std::vector channels{channel(kind, 0), channel(kind, 1), channel(kind, 2), channel(kind, 3)};
            channels.resize(hasAlpha(*material.map(kind)->texture) ? 4 : 3);
            remake(material, {kind}, kind, "", channels);
        }
    }

private:
    /// Puts one map in the place of others, if they lie alike on the mesh.
    bool remake(Material& material, std::vector<MapKind> others, MapKind kind, const char* suffix,
                const std::vector<ChannelSource>& channels)
    {
        std::erase_if(others, [&](MapKind each) { return !material.map(each); });
        TextureMap map = *material.map(others.front());
        const TextureMap& last = *material.map(others.back());
        if (map.uvSet != last.uvSet || !map.imageFromUv().isApprox(last.imageFromUv()))
            return false;
        const auto [made, fresh] = m_made.try_emplace(channels);
        if (fresh)
            made->second = composePng(channels, toUtf8(pathFromUtf8(map.texture->name).stem()) + suffix);
        if (!made->second)
            return false;
        for (const MapKind other : others) {
            if (material.fbx) // It is not lost, so it is not to be listed.
                std::erase_if(material.fbx->maps,
                              [&](const auto& slot) { return slot.second.texture == material.map(other)->texture; });
            material.maps.erase(other);
        }
        map.texture = made->second;
        material.maps[kind] = std::move(map);
        return true;
    }

    const FormatSupport& m_format;
    std::map<std::vector<ChannelSource>, TexturePointer> m_made;
};

} // namespace

bool hasAlpha(const Texture& texture)
{
    if (const int channels = imageSizeOf(texture).channels; channels != 2 && channels != 4)
        return false;
    const auto [size, rgba] = decodeImage(texture);
    for (std::size_t pixel = 0; rgba && pixel < std::size_t{1} * size.width * size.height; ++pixel)
        if (rgba.get()[4 * pixel + 3] < 255)
            return true;
    return false;
}

void fitMaps(IndexedVector<MaterialIndex, Material>& materials, const FormatSupport& format)
{
    MapFitter fitter(format);
    for (Material& material : materials)
        if (format.holds(Content::Meshes))
            fitter.fit(material);
}

} // namespace rigwright
