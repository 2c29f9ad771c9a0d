/** GitHub events, from the webhook to the agents that asked for them. */
@NullMarked
package dev.chartermcp.embedded.miadi.workflow;

import org.jspecify.annotations.NullMarked;
