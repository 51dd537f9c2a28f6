<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="dusk" tilewidth="16" tileheight="16" tilecount="96" columns="12">
 <image source="dusk.png" width="192" height="128"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="5" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="6" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,8 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="7" type="platform"/>
 <tile id="8" type="platform"/>
 <tile id="9" type="ladder"/>
 <tile id="10" type="solid"/>
 <tile id="11" type="spring"/>
 <tile id="12" type="solid"/>
 <tile id="13" type="solid"/>
 <tile id="14" type="solid"/>
 <tile id="15" type="solid"/>
 <tile id="16" type="solid"/>
 <tile id="17" type="solid"/>
 <tile id="18" type="solid"/>
 <tile id="19" type="bridge"/>
 <tile id="20" type="coin"/>
 <tile id="22" type="guide_right"/>
 <tile id="23" type="guide_left"/>
 <tile id="24" type="solid"/>
 <tile id="25" type="solid"/>
 <tile id="26" type="solid"/>
 <tile id="27" type="solid"/>
 <tile id="28" type="solid"/>
 <tile id="29" type="solid"/>
 <tile id="30" type="solid"/>
 <tile id="31" type="guide_down"/>
 <tile id="32" type="guide_up"/>
 <tile id="33" type="guide_stop"/>
 <tile id="36" type="solid"/>
 <tile id="37" type="solid"/>
 <tile id="38" type="solid"/>
 <tile id="39" type="solid"/>
 <tile id="40" type="solid"/>
 <tile id="44" type="behind"/>
 <tile id="45" type="behind"/>
 <tile id="46" type="behind"/>
 <tile id="50" type="behind"/>
 <tile id="56" type="behind"/>
 <tile id="57" type="behind"/>
 <tile id="58" type="behind"/>
 <tile id="61" type="water"/>
 <tile id="62" type="water"/>
 <tile id="63" type="hazard"/>
</tileset>
