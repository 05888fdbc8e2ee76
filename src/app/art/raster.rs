//! SVG to pixels.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use bevy_egui::egui;
use resvg::{
    tiny_skia::{self, Pixmap},
    usvg,
};
use serde::{Deserialize, Serialize};

use super::{fonts, svg::Svg};
use crate::{
    platform::{Job, Lane, Parcel},
    rules::dealer::Generator,
};

/// Every graphics driver takes a texture this large.
const LONGEST_SIDE: f32 = 4096.0;
/// Drawn larger and shrunk by the sampler, fine lines and gloss stay smooth.
const OVERSAMPLING: f32 = 1.5;

pub struct Raster {
    size: UVec2,
    /// RGBA: premultiplied for a panel, straight for the table.
    pixels: Vec<u8>,
}

/// A picture to be rasterised.
#[derive(Serialize, Deserialize)]
pub struct Painting {
    document: String,
    extent: [f32; 2],
    /// Pixels to a unit of the picture.
    density: f32,
    is_surface: bool,
    is_for_table: bool,
}

impl Painting {
    /// At this many screen pixels to a unit of the board.
    pub fn for_table(svg: &Svg, zoom: f32) -> Self {
        Self { is_for_table: true, ..Self::of(svg, zoom * svg.scale) }
    }

    pub fn for_panel(svg: &Svg, height: u32) -> Self {
        Self::of(svg, height as f32 / svg.view_box.height())
    }

    fn of(svg: &Svg, density: f32) -> Self {
        let corner = svg.view_box.min;
        let extent = svg.view_box.size();
        let document = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{} {} {} {}" color-interpolation-filters="sRGB">{}</svg>"#,
            corner.x, corner.y, extent.x, extent.y, svg.body
        );
        let density = density * if svg.is_surface { 1.0 } else { OVERSAMPLING };
        Self { document, extent: extent.into(), density, is_surface: svg.is_surface, is_for_table: false }
    }

    pub fn paint(self) -> Option<Raster> {
        let extent = Vec2::from(self.extent);
        let size = (extent * self.density.min(LONGEST_SIDE / extent.max_element())).round().max(Vec2::ONE);
        let resolvers = usvg::Resolvers { font: fonts::for_picture(&self.document), ..default() };
        let tree = usvg::Tree::from_str(&self.document, &default(), &resolvers)
            .inspect_err(|error| error!("bad picture: {error}"))
            .ok()?;
        let mut pixmap = Pixmap::new(size.x as u32, size.y as u32)?;
        resvg::render(
            &tree,
            tiny_skia::Transform::from_scale(size.x / extent.x, size.y / extent.y),
            &mut pixmap.as_mut(),
        );
        let mut raster = Raster { size: size.as_uvec2(), pixels: pixmap.take() };
        if self.is_surface {
            raster.add_grain();
        }
        if self.is_for_table {
            raster.straighten();
        }
        Some(raster)
    }
}

impl Job for Painting {
    type Report = Raster;

    const LANE: Lane = Lane::Art;

    fn run(self) -> impl Iterator<Item = Raster> + Send + 'static {
        std::iter::once(self).filter_map(Self::paint)
    }
}

/// The pixels as they are, and then the width.
impl Parcel for Raster {
    fn pack(mut self) -> Vec<u8> {
        self.pixels.extend(self.size.x.to_le_bytes());
        self.pixels
    }

    fn unpack(mut pixels: Vec<u8>) -> Self {
        let width = u32::from_le_bytes(*pixels.last_chunk().expect("a raster ends with its width"));
        pixels.truncate(pixels.len() - size_of::<u32>());
        Self { size: uvec2(width, pixels.len() as u32 / 4 / width), pixels }
    }
}

impl Raster {
    fn add_grain(&mut self) {
        let mut generator = Generator::new(0, 0);
        for [red, green, blue, alpha] in self.pixels.as_chunks_mut::<4>().0 {
            let light = 241 + (generator.bits() >> 27);
            for channel in [red, green, blue] {
                *channel = (u32::from(*channel) * light / 256).min((*alpha).into()) as u8;
            }
        }
    }

    /// Sprites blend straight alpha, and resvg's is premultiplied. Clear pixels also take the
    /// colour of a neighbour, or the sampler would mix their black into pale edges.
    fn straighten(&mut self) {
        let width = self.size.x as usize;
        let pixels = self.pixels.as_chunks_mut::<4>().0;
        for [red, green, blue, alpha] in pixels.iter_mut().filter(|pixel| (1..255).contains(&pixel[3])) {
            for channel in [red, green, blue] {
                *channel = (u32::from(*channel) * 255 / u32::from(*alpha)).min(255) as u8;
            }
        }
        for index in 0..pixels.len() {
            if pixels[index][3] == 0 {
                let beside = [index.wrapping_sub(1), index + 1, index.wrapping_sub(width), index + width];
                if let Some(&[red, green, blue, _]) =
                    beside.iter().filter_map(|&at| pixels.get(at)).find(|pixel| pixel[3] > 0)
                {
                    pixels[index] = [red, green, blue, 0];
                }
            }
        }
    }

    pub fn into_image(self) -> Image {
        let size = Extent3d { width: self.size.x, height: self.size.y, depth_or_array_layers: 1 };
        Image::new(
            size,
            TextureDimension::D2,
            self.pixels,
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::RENDER_WORLD,
        )
    }

    pub fn into_egui(self) -> egui::ColorImage {
        egui::ColorImage::from_rgba_premultiplied([self.size.x as usize, self.size.y as usize], &self.pixels)
    }

    /// The fraction of the picture that is painted.
    #[cfg(test)]
    pub fn coverage(&self) -> f32 {
        let pixels = self.pixels.as_chunks::<4>().0;
        pixels.iter().filter(|pixel| pixel[3] > 0).count() as f32 / pixels.len() as f32
    }
}
