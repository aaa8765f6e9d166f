#pragma once

#include "support/checks.hpp"
