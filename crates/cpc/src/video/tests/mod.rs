mod lockstep;
