//! Finds layers by the numbers in their nodes' names, as in `/model/layers.3/mlp/Mul`.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::MOST_DRAWN;
use super::graph::Graph;
use super::series::{Layer, Scope, Series, Stretch};

/// How many numbers of one name are tried.
const DEEPEST_NESTING: usize = 8;
/// The least mean size of layers. Below it, the numbers count nodes.
const SMALLEST_LAYER: usize = 2;
/// The same for layers that all differ, such as the stages of a ResNet.
const SMALLEST_STAGE: usize = 6;

/// The positions of a series and of a layer in it.
type Owner = (usize, usize);

pub(super) fn split(graph: &Graph, scope: Scope) -> Vec<Stretch> {
    let mut all_series = find_series(graph, scope);
    let mut owners: Vec<Option<Owner>> = vec![None; graph.len()];
    for (position, series) in all_series.iter_mut().enumerate() {
        release_shared(graph, series);
        for (index, layer) in series.layers.iter_mut().enumerate() {
            layer.nodes.drain(..).for_each(|node| owners[node] = Some((position, index)));
        }
    }
    let upstream = latest_upstream(graph, &owners);
    adopt_strays(graph, &upstream, &mut owners);

    // The nodes before any series, and then those after each.
    let mut plain = vec![Vec::new(); all_series.len() + 1];
    for node in 0..graph.len() {
        match owners[node] {
            Some((series, layer)) => all_series[series].layers[layer].nodes.push(node),
            None => plain[upstream[node].map_or(0, |(series, _)| series + 1)].push(node),
        }
    }
    plain.into_iter().map(Stretch::Plain).interleave(all_series.into_iter().map(Stretch::Series)).collect()
}

/// Outer series come first to the nodes. The result is in graph order.
fn find_series(graph: &Graph, scope: Scope) -> Vec<Series> {
    let mut candidates = BTreeMap::<&str, BTreeMap<u64, Vec<usize>>>::new();
    for (node, vertex) in graph.vertices.iter().enumerate() {
        for (prefix, number) in numbered_scopes(vertex.name) {
            candidates.entry(prefix).or_default().entry(number).or_default().push(node);
        }
    }
    let (mut found, mut is_taken) = (Vec::new(), vec![false; graph.len()]);
    for (prefix, layers) in candidates {
        let layers = layers.into_iter().map(|(number, nodes)| Layer { number, nodes });
        let layers = layers.filter(|layer| layer.nodes.iter().all(|&node| !is_taken[node])).collect();
        let series = Series { noun: noun(prefix), layers };
        if is_worth_splitting(&series, graph, scope) {
            series.layers.iter().flat_map(|layer| &layer.nodes).for_each(|&node| is_taken[node] = true);
            found.push(series);
        }
    }
    found.sort_by_key(|series| series.layers[0].nodes[0]);
    found
}

fn is_worth_splitting(series: &Series, graph: &Graph, scope: Scope) -> bool {
    let (layers, nodes) = (series.layers.len(), series.node_count());
    let may_be_stages = scope == Scope::Model || graph.len() > MOST_DRAWN;
    let are_stages = may_be_stages && nodes >= SMALLEST_STAGE * layers && 2 * nodes >= graph.len();
    layers > 1 && nodes >= SMALLEST_LAYER * layers && (are_stages || series.is_worth_folding(graph, scope))
}

/// Each number that ends a scope, with the text before it. One that ends the name only tells nodes apart.
fn numbered_scopes(name: &str) -> impl Iterator<Item = (&str, u64)> {
    let scopes = name.match_indices(['/', '.']).filter_map(|(end, _)| {
        let prefix = name[..end].trim_end_matches(|c: char| c.is_ascii_digit());
        Some((prefix, name[prefix.len()..end].parse().ok()?))
    });
    scopes.take(DEEPEST_NESTING)
}

/// "stage" for `/encoder/stages.`, and "layer" for a scope as terse as GPT-2's `h.`.
fn noun(prefix: &str) -> String {
    let word = prefix.trim_end_matches(['.', '_', '/', '-']).rsplit(['.', '/']).next().unwrap_or_default();
    let is_word = word.len() > 2 && word.ends_with(char::is_alphabetic);
    if is_word { word.strip_suffix('s').unwrap_or(word) } else { "layer" }.to_owned()
}

/// An exporter names what all layers share after the first one that reads it.
fn release_shared(graph: &Graph, series: &mut Series) {
    let is_shared = |node: &usize| graph.vertices[*node].is_shared;
    if let [first, second, ..] = &mut series.layers[..]
        && !second.nodes.iter().any(is_shared)
        && !first.nodes.iter().all(is_shared)
    {
        first.nodes.retain(|node| !is_shared(node));
    }
}

/// For each node, its own layer, or else the last one that it depends on.
fn latest_upstream(graph: &Graph, owners: &[Option<Owner>]) -> Vec<Option<Owner>> {
    let mut upstream = owners.to_vec();
    for node in (0..graph.len()).filter(|&node| owners[node].is_none()) {
        upstream[node] = graph.vertices[node].producers.iter().filter_map(|&node| upstream[node]).max();
    }
    upstream
}

/// Tools that rewrite a model name their nodes as they like. One that lies within a series joins the layer before
/// it, and one that only prepares a weight joins the layer that reads it.
fn adopt_strays(graph: &Graph, upstream: &[Option<Owner>], owners: &mut [Option<Owner>]) {
    for (node, readers) in graph.readers().iter().enumerate().rev() {
        let mut downstream = readers.iter().filter_map(|&reader| owners[reader]);
        let adopter = match upstream[node] {
            Some(before) => downstream.any(|after| after.0 == before.0).then_some(before),
            None if graph.vertices[node].reads_only_constants => downstream.all_equal_value().ok(),
            None => None,
        };
        owners[node] = owners[node].or(adopter);
    }
}
