/** Language models behind any OpenAI-compatible endpoint. */
@NullMarked
package dev.chartermcp.embedded.llm;

import org.jspecify.annotations.NullMarked;
