package dev.chartermcp.embedded.ignitionrag.chunking;

import java.util.List;

/** One way to split a text. */
interface Chunker {
    /** Empty if the text lacks the structure that this way relies on. */
    List<String> split(String text);
}
