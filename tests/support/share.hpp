#pragma once

namespace papilio::test {

/// Call it before each job of a long suite, and skip the job on false. PAPILIO_SHARD=i/n, with i
/// from 0, gives this process one job in n. Without it, every job is this process's.
bool takes_next_job();

}  // namespace papilio::test
