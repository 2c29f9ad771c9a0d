package dev.chartermcp.embedded.ignitionrag.chunking;

import dev.chartermcp.embedded.ignitionrag.extraction.Refusals;
import java.util.ArrayList;
import java.util.List;

/** Gathers one document's chunks. Repeated headings can make them far larger than its text, so it refuses early. */
final class Chunks {
    private static final int MAX_COUNT = 10_000;

    private final List<String> chunks = new ArrayList<>();
    private int chars;

    void add(List<String> more) {
        chunks.addAll(more);
        chars += more.stream().mapToInt(String::length).sum();
        if (chunks.size() > MAX_COUNT) {
            throw Refusals.tooLarge("splits into more than " + MAX_COUNT + " passages");
        }
        if (chars > Refusals.MAX_TEXT_CHARS) {
            throw Refusals.tooLarge(
                    "has more than " + Refusals.MAX_TEXT_CHARS + " characters once each passage carries its headings");
        }
    }

    List<String> toList() {
        return List.copyOf(chunks);
    }
}
