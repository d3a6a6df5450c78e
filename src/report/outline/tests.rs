use itertools::Itertools;

use super::MOST_DRAWN;
use super::block::{Block, blocks};
use super::graph::{Graph, Vertex};

/// Builds a graph whose kinds are letters.
#[derive(Default)]
struct Model {
    names: Vec<String>,
    vertices: Vec<Vertex<'static>>,
}

impl Model {
    fn node(&mut self, scope: &str, kind: char, producers: &[usize]) -> usize {
        self.names.push(format!("{scope}{kind}_{}", self.names.len()));
        self.vertices.push(Vertex {
            kind: kind as usize,
            producers: producers.to_vec(),
            ..Vertex::default()
        });
        self.vertices.len() - 1
    }

    fn chain(&mut self, scope: &str, kinds: &str, input: usize) -> usize {
        kinds.chars().fold(input, |previous, kind| self.node(scope, kind, &[previous]))
    }

    fn residual(&mut self, scope: &str, kinds: &str, input: usize) -> usize {
        let branch = self.chain(scope, kinds, input);
        self.node(scope, '+', &[input, branch])
    }

    /// Layers of 14 nodes. All read one mask, which is made within the first.
    fn transformer(layers: usize, scope: impl Fn(usize) -> String) -> Self {
        let mut model = Self::default();
        let (mut x, mut mask) = (model.node("", 'e', &[]), None);
        for scope in (0..layers).map(scope) {
            let norm = model.node(&scope, 'n', &[x]);
            let [q, k, v] = [(); 3].map(|()| model.node(&scope, 'p', &[norm]));
            let scores = model.node(&scope, 's', &[q, k]);
            let mask = *mask.get_or_insert_with(|| model.node(&scope, 'm', &[]));
            let masked = model.node(&scope, 'a', &[scores, mask]);
            let mixed = model.node(&scope, 'x', &[masked, v]);
            let attended = model.node(&scope, '+', &[x, mixed]);
            x = model.residual(&scope, "nugwd", attended);
        }
        model.chain("", "nh", x);
        model
    }

    /// Stages of 3, 4 and 6 blocks, of which the first is unlike the rest.
    fn resnet(scope: impl Fn(usize, usize) -> String) -> Self {
        let mut model = Self::default();
        let mut x = model.node("", 'e', &[]);
        for (stage, (count, kinds)) in [(3, "abcdef"), (4, "ghijkl"), (6, "mnopqr")].into_iter().enumerate() {
            x = model.residual(&scope(stage, 0), &kinds.to_uppercase(), x);
            x = (1..count).fold(x, |x, block| model.residual(&scope(stage, block), kinds, x));
        }
        model
    }

    /// The same graph in another order that keeps producers first.
    fn shuffled(&self, random: &mut fastrand::Rng) -> Self {
        let mut times = Vec::<u64>::new();
        for vertex in &self.vertices {
            times.push(
                vertex.producers.iter().map(|&node| times[node]).max().unwrap_or(0) + random.u64(1..99),
            );
        }
        let order = (0..times.len()).sorted_by_key(|&node| times[node]).collect_vec();
        let vertices = Graph { vertices: self.vertices.clone() }.subgraph(&order).vertices;
        Self { names: order.iter().map(|&node| self.names[node].clone()).collect(), vertices }
    }

    /// Also checks what the page relies on: each node is in one copy, and copies are alike.
    fn blocks(&self) -> Vec<Block> {
        let named =
            self.vertices.iter().zip(&self.names).map(|(vertex, name)| Vertex { name, ..vertex.clone() });
        let (graph, all) = (Graph::new(named.collect()), (0..self.names.len()).collect_vec());
        let blocks = blocks(&graph, &all);
        let copies = blocks.iter().flat_map(|block| &block.copies);
        assert_eq!(copies.flat_map(|copy| copy.nodes.clone()).sorted().collect_vec(), all);
        for block in &blocks {
            let copies = block.copies.iter().map(|copy| graph.subgraph(&copy.nodes));
            assert!(copies.map(|copy| (copy.structure(), copy.places())).all_equal());
            assert!((1..=MOST_DRAWN).contains(&block.copies[0].nodes.len()));
        }
        blocks
    }

    /// Each block's title, and the size of a copy.
    fn outline(&self) -> String {
        let describe = |block: &Block| format!("{}({})", block.title.join("/"), block.copies[0].nodes.len());
        self.blocks().iter().map(describe).join(" ")
    }
}

#[test]
fn numbered_scopes_are_layers() {
    let outline =
        |before: &str, after: &str| Model::transformer(30, |n| format!("{before}{n}{after}")).outline();
    assert_eq!(outline("/model/layers.", "/"), "(2) layers 0 to 29(14) (2)");
    assert_eq!(outline("/encoder/layer.", "/attention/"), "(2) layers 0 to 29(14) (2)");
    assert_eq!(outline("/gpt2/h.", "/"), "(2) layers 0 to 29(14) (2)");
    assert_eq!(outline("net.block_", "."), "(2) blocks 0 to 29(14) (2)");
}

#[test]
fn layers_without_names_begin_where_the_fewest_tensors_pass() {
    let model = Model::transformer(30, |_| String::new());
    assert_eq!(model.outline(), "(2) repeats 1 to 30(14) (2)");
    let kinds = |block: &Block| block.copies[0].nodes.iter().map(|&node| &model.names[node][..1]).join("");
    assert_eq!(kinds(&model.blocks()[1]), "npppsax+nugwd+");
}

#[test]
fn the_order_in_the_file_does_not_matter() {
    let mut random = fastrand::Rng::with_seed(1);
    let named = Model::transformer(12, |n| format!("/layers.{n}/"));
    assert_eq!(named.shuffled(&mut random).outline(), "(2) layers 0 to 11(14) (2)");
    let unnamed = Model::transformer(12, |_| String::new());
    assert_eq!(unnamed.shuffled(&mut random).outline(), "(2) repeats 1 to 12(14) (2)");
}

#[test]
fn layers_that_are_placed_differently_stand_apart() {
    let mut model = Model::transformer(10, |n| format!("/layers.{n}/"));
    for (vertex, name) in model.vertices.iter_mut().zip(&model.names) {
        vertex.place = usize::from(name.starts_with("/layers.3/u") || name.starts_with("/layers.7/u"));
    }
    assert_eq!(model.outline(), "(2) layers 0 to 2, 4 to 6, 8, 9(14) layers 3, 7(14) (2)");
    assert_eq!(model.blocks().iter().map(|block| block.like).collect_vec(), [None, None, Some(1), None]);
}

#[test]
fn a_node_that_a_tool_renamed_stays_in_its_layer() {
    let mut model = Model::transformer(4, |n| format!("/layers.{n}/"));
    model.names.iter_mut().filter(|name| name.contains("/g_")).for_each(|name| *name = "Gelu".to_owned());
    assert_eq!(model.outline(), "(2) layers 0 to 3(14) (2)");
}

#[test]
fn stages_fold_their_own_blocks() {
    assert_eq!(
        Model::resnet(|stage, block| format!("/stages.{stage}/layers.{block}/")).outline(),
        "(1) stage 0/layer 0(7) stage 0/layers 1, 2(7) stage 1/layer 0(7) stage 1/layers 1 to 3(7) \
         stage 2/layer 0(7) stage 2/layers 1 to 5(7)"
    );
    assert_eq!(
        Model::resnet(|_, _| String::new()).outline(),
        "(8) repeats 1, 2(7) (7) repeats 1 to 3(7) (7) repeats 1 to 5(7)"
    );
}

#[test]
fn repeats_within_repeats_are_folded_too() {
    let mut model = Model::default();
    let mut x = model.node("", 'e', &[]);
    for layer in 0..3 {
        let scope = format!("/layers.{layer}/");
        let gate = model.chain(&scope, "ng", x);
        let experts =
            (0..8).map(|n| model.chain(&format!("{scope}experts.{n}/"), "uvwd", gate)).collect_vec();
        x = model.node(&scope, '+', &experts);
    }
    assert_eq!(model.outline(), "(1) layers 0 to 2(2) layers 0 to 2/experts 0 to 7(4) layers 0 to 2(1)");
    assert_eq!(model.blocks()[2].copies[23].title, ["layer 2", "expert 7"]);
}

#[test]
fn a_small_model_is_drawn_whole() {
    assert_eq!(Model::default().outline(), "");
    let mut model = Model::default();
    let input = model.node("", 'e', &[]);
    model.chain("", &"abc".repeat(7), input);
    assert_eq!(model.outline(), "(22)");
}

#[test]
fn a_model_without_repeats_is_cut_into_blocks() {
    let mut model = Model::default();
    let input = model.node("", 'e', &[]);
    model.chain("", &('\u{100}'..).take(449).collect::<String>(), input);
    assert_eq!(model.outline(), "(200) (200) (50)");
}

/// Quadratic time would take hours.
#[test]
fn a_long_chain_is_quick() {
    let mut model = Model::default();
    let input = model.node("", 'e', &[]);
    model.chain("", &"ab".repeat(25_000), input);
    assert_eq!(model.outline(), "(1) repeats 1 to 25000(2)");
}

#[test]
fn random_graphs_keep_every_node() {
    let mut random = fastrand::Rng::with_seed(2);
    let folded = (0..200).filter(|_| {
        let mut model = Model::default();
        for node in 0..random.usize(..300) {
            let scope = format!("/a.{}/b{}/", node / random.usize(20..22), random.u8(..2));
            let producers = (1..=random.usize(1..3)).filter_map(|back| node.checked_sub(back)).collect_vec();
            model.node(if random.bool() { &scope } else { "" }, random.char('a'..='b'), &producers);
        }
        model.blocks().iter().any(|block| block.copies.len() > 1)
    });
    assert!(folded.count() > 0);
}
