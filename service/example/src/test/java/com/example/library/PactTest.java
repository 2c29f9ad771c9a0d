package com.example.library;

import dev.chartermcp.test.ConsumerPacts;

/** Records the tools' examples, makes the calls that are written in pacts/, and writes the pacts to target/pacts. */
class PactTest extends ConsumerPacts {}
