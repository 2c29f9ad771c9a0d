package dev.chartermcp.embedded.ignitionrag.retrieval;

import dev.chartermcp.api.ignitionrag.model.Passage;
import java.util.List;

/**
 * The result of a search.
 *
 * @param passages best first, each with a score from 0 to 1
 * @param steps what ran, and what was turned on but did not, with the reason
 */
public record Found(List<Passage> passages, List<String> steps) {}
