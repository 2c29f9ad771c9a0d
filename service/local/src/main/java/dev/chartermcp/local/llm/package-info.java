/** Language models behind any OpenAI-compatible endpoint. */
@NullMarked
package dev.chartermcp.local.llm;

import org.jspecify.annotations.NullMarked;
