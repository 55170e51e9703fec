<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-cpc-disc">
    <comment>Amstrad CPC disc image</comment>
    <glob pattern="*.dsk"/>
    <magic>
      <match type="string" offset="0" value="MV - CPC"/>
      <match type="string" offset="0" value="EXTENDED CPC DSK"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-cpc-tape">
    <comment>Amstrad CPC tape image</comment>
    <glob pattern="*.cdt"/>
  </mime-type>
  <mime-type type="application/x-cpc-cartridge">
    <comment>Amstrad Plus and GX4000 cartridge</comment>
    <glob pattern="*.cpr"/>
  </mime-type>
  <mime-type type="application/x-cpc-snapshot">
    <comment>Amstrad CPC snapshot</comment>
    <glob pattern="*.sna"/>
    <magic>
      <match type="string" offset="0" value="MV - SNA"/>
    </magic>
  </mime-type>
</mime-info>
