//! The SVG and the poster.

use ergosphere::galaxy::layout::{Layer, Layout};
use glam::Vec2;
use roxmltree::{Document, Node};

use super::*;

const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";

/// The shapes of a named layer.
fn layer<'a>(tree: &'a Document<'a>, name: &str) -> Vec<Node<'a, 'a>> {
    let is_it = |node: &Node<'_, '_>| {
        node.attribute((INKSCAPE, "groupmode")) == Some("layer") && node.attribute((INKSCAPE, "label")) == Some(name)
    };
    tree.root_element().children().filter(is_it).flat_map(|layer| layer.children()).filter(Node::is_element).collect()
}

fn centre(star: Node<'_, '_>) -> Vec2 {
    let dot = star.last_element_child().unwrap_or(star);
    ["cx", "cy"].map(|axis| dot.attribute(axis).and_then(|text| text.parse().ok()).unwrap_or(f32::NAN)).into()
}

#[test]
fn the_svg_has_named_layers_and_its_stars_lie_where_the_pngs_do() {
    for style in ["Chart", "Photograph"] {
        let changes = "stars=60 homes=3 regions=3 view.tilt_deg=30 view.glow=0 layers.regions=true";
        let mut exporter = Exporter::of(&settings(&format!("{changes} view.style={style}")));
        let (map, (text, notes)) = (exporter.map(), exporter.text(MapFormat::Svg));
        let tree = Document::parse(&text).unwrap();
        assert_eq!(notes, "");
        assert_eq!(["Stars", "Lanes", "Region borders"].map(|name| layer(&tree, name).len()), [60, map.lanes.len(), 3]);
        assert!(layer(&tree, "Region borders").iter().all(|border| border.attribute("d").unwrap().ends_with('Z')));
        for name in ["Background", "Glow", "Homes", "Star names", "Scale bar", "Legend"] {
            assert!(!layer(&tree, name).is_empty(), "{name}");
        }

        let stars = layer(&tree, "Stars");
        for (id, (star, shape)) in map.stars().iter().zip(&stars).enumerate() {
            assert_eq!(shape.attribute("id"), Some(&*format!("star-{id}")));
            assert_eq!(shape.attribute((INKSCAPE, "label")), Some(&*star.name));
        }

        // Without the lettering and the lines, which dim the stars under them.
        let layers = &mut exporter.scene.galaxy.layers;
        (layers.labels, layers.homes, layers.regions, layers.lanes) = (false, false, false, false);
        let png = std::fs::read(exporter.write(MapFormat::Png).0).unwrap();
        let picture = image::load_from_memory(&png).unwrap().into_rgb8();
        let points = stars.iter().map(|&star| centre(star).as_uvec2());
        assert!(points.map(|point| picture[(point.x, point.y)][1]).all(|green| green > 150), "{style}");
    }
}

#[test]
fn awkward_names_stay_text_in_a_drawing_and_a_missing_letter_is_noted() {
    let mut exporter = Exporter::with_names("stars=1 regions=0 view.style=Chart", &AWKWARD_NAMES);
    (exporter.poster.title, exporter.poster.size) = ("</title>\0&".into(), "960x720".parse().unwrap());
    let (text, notes) = exporter.text(MapFormat::Svg);
    let tree = Document::parse(&text).unwrap();
    let shown: Vec<&str> = layer(&tree, "Star names").iter().filter_map(Node::text).collect();
    assert!(AWKWARD_NAMES.iter().all(|name| shown.contains(&&*blanked(name))), "{shown:?}");
    assert!(notes.contains("blanks: 3 names"), "{notes}");
    assert!(exporter.write(MapFormat::Png).1.contains("1 name, such as \"織女"));
}

#[test]
fn a_picture_says_what_it_leaves_out() {
    let mut exporter = Exporter::of(&settings("stars=300 view.zoom=3"));
    let (text, notes) = exporter.text(MapFormat::Svg);
    let shown = layer(&Document::parse(&text).unwrap(), "Stars").len();
    assert_eq!(notes, format!("The view leaves out {} stars.", 300 - shown));

    exporter.scene.galaxy.view.zoom = 1.0;
    exporter.poster.size = "20x20".parse().unwrap();
    let notes = exporter.write(MapFormat::Png).1;
    assert!(
        ["brightest 100 of 300", "lanes are too fine", "too small for a legend"]
            .iter()
            .all(|note| notes.contains(note))
    );
}

#[test]
fn the_legend_counts_every_star_lists_only_symbols_in_use_and_covers_nothing() {
    let settings = settings("count=2 stars=200 homes=4 layers.regions=true layers.chokepoints=true lanes.density=0.1");
    let atlas = Atlas::new(settings.clone(), map_of(&settings));
    for size in [[1280.0, 720.0], [720.0, 720.0], [720.0, 1018.0], [400.0, 400.0], [4000.0, 2880.0]].map(Vec2::from) {
        let layout = Layout::poster(&atlas, &settings, &"A long title ".repeat(5), size, 1000).unwrap();
        let boxes: Vec<_> = layout.labels.iter().map(|label| label.bounds()).collect();
        assert!(boxes.iter().all(|[low, high]| low.min_element() >= 0.0 && high.cmple(size).all()), "{size}");
        assert!(pairs(&boxes).all(|(a, b)| a[0].cmpge(b[1]).any() || b[0].cmpge(a[1]).any()), "{size}");
        let rule = layout.marks.of(Layer::Margin)[1];
        assert!(layout.sparks.len() == 400 && layout.sparks.iter().all(|spark| spark.centre.cmplt(rule.to).all()));

        let legend = layout.labels.iter().filter(|label| label.layer == Layer::Legend);
        let texts: Vec<&str> = legend.map(|label| label.text.as_str()).collect();
        assert!(texts.contains(&"Gateway") && texts.contains(&"Chokepoint") && !texts.contains(&"Pinned star"));
        if size.x > size.y {
            assert_eq!(texts.iter().filter_map(|text| text.parse::<u32>().ok()).sum::<u32>(), 400);
        }
    }
}

#[test]
fn a_name_that_crosses_tiles_is_lettered_as_on_one() {
    use ergosphere::render::{MapRenderer, Tile};
    let exporter = Exporter::with_names("stars=1 regions=0 view.style=Chart", &["Long name ".repeat(6)]);
    let layout = Layout::new(&exporter.atlas, &exporter.scene.galaxy, &Default::default(), Vec2::new(640.0, 400.0), 9);
    assert!(layout.labels.iter().any(|label| label.bounds()[0].x < 320.0 && label.bounds()[1].x > 400.0));
    let mut renderer = MapRenderer::new(&GPU, &exporter.atlas.scenery);
    let mut draw = |tile| GPU.read::<[u8; 4]>(renderer.draw(&layout, 1.0, tile)).unwrap();
    let whole = Tile::whole(glam::uvec2(640, 400));
    let (all, part) = (draw(whole), draw(Tile { origin: glam::ivec2(320, 0), size: glam::uvec2(80, 400), ..whole }));
    let same_part = all.chunks(640).flat_map(|row| &row[320..400]);
    assert!(same_part.zip(&part).all(|(a, b)| a[1].abs_diff(b[1]) <= 1));
}
