package dev.chartermcp.embedded.ignitionrag.chat;

import dev.chartermcp.api.ignitionrag.model.Passage;
import java.util.List;

/** What an agent said, the passages it was given, and the tools it called in the order of first use. */
public record Answer(String text, List<Passage> sources, List<String> toolsCalled) {}
